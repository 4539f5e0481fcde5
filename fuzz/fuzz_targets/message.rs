//! Socket messages and request bodies: whatever is read is written and read back the same.

#![no_main]

use std::fmt::Debug;

use igroteka_protocol::{ClientMessage, Credentials, Join, NewMatch, PlayerChange, PreviewRequest, SeatBot, Seek};
use serde::Serialize;
use serde::de::DeserializeOwned;

fn read<T: Serialize + DeserializeOwned + PartialEq + Debug>(bytes: &[u8]) {
    if let Ok(value) = serde_json::from_slice::<T>(bytes) {
        assert_eq!(serde_json::from_slice::<T>(&serde_json::to_vec(&value).unwrap()).unwrap(), value);
    }
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    read::<ClientMessage>(bytes);
    read::<NewMatch>(bytes);
    read::<Join>(bytes);
    read::<Seek>(bytes);
    read::<SeatBot>(bytes);
    read::<Credentials>(bytes);
    read::<PlayerChange>(bytes);
    read::<PreviewRequest>(bytes);
});
