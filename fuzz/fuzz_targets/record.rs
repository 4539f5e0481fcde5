//! A file given to `igroteka verify`. Saving a record again never changes its verdict.

#![no_main]

use igroteka::{read_record, verify};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok(record) = read_record(bytes) {
        let saved = read_record(&serde_json::to_vec(&record).unwrap()).unwrap();
        assert_eq!(verify(&saved).verdict, verify(&record).verdict);
    }
});
