//! The rooms that this node has in memory.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use igroteka_engine::Seat;
use igroteka_protocol::{Failure, MatchId};
use parking_lot::Mutex;
use tokio::sync::mpsc::error::SendTimeoutError;
use tokio::sync::{mpsc, oneshot};
use tokio_util::task::TaskTracker;

use crate::app::App;
use crate::identity::Identity;
use crate::refusal;
use crate::room::{self, Mail, Reply, Request};

/// The way into one room.
pub(crate) type Door = mpsc::Sender<Mail>;

const INBOX: usize = 256;
/// How long to wait at a room whose inbox is full.
pub(crate) const PATIENCE: Duration = Duration::from_secs(5);

pub(crate) struct Hub {
    /// None once the node is stopping.
    doors: Mutex<Option<HashMap<MatchId, Door>>>,
    tasks: TaskTracker,
}

impl Hub {
    pub fn new() -> Self {
        Self { doors: Mutex::new(Some(HashMap::new())), tasks: TaskTracker::new() }
    }

    /// A match's room, which is opened if need be.
    pub fn door(&self, app: &Arc<App>, id: MatchId) -> Option<Door> {
        let mut doors = self.doors.lock();
        let open = || {
            let (door, inbox) = mpsc::channel(INBOX);
            self.tasks.spawn(room::run(app.clone(), id, door.downgrade(), inbox));
            door
        };
        Some(doors.as_mut()?.entry(id).or_insert_with(open).clone())
    }

    /// A match's room, if it is in memory.
    pub fn open_door(&self, id: MatchId) -> Option<Door> {
        self.doors.lock().as_ref()?.get(&id).cloned()
    }

    pub fn count(&self) -> usize {
        self.doors.lock().as_ref().map_or(0, HashMap::len)
    }

    /// Posts mail to a match's room, and gives the door that it went in by.
    pub async fn post(&self, app: &Arc<App>, id: MatchId, mut mail: Mail) -> Result<Door, Failure> {
        loop {
            let door = self.door(app, id).ok_or_else(refusal::unavailable)?;
            match door.send_timeout(mail, PATIENCE).await {
                Ok(()) => return Ok(door),
                Err(SendTimeoutError::Timeout(_)) => return Err(refusal::unavailable()),
                // That room has just closed, and the next turn of the loop opens another.
                Err(SendTimeoutError::Closed(returned)) => mail = returned,
            }
        }
    }

    /// Asks something of a match, and gives the asker's seat there afterwards.
    pub async fn ask(
        &self,
        app: &Arc<App>,
        id: MatchId,
        who: &Identity,
        request: impl Into<Request>,
    ) -> Result<Option<Seat>, Failure> {
        let (reply, answer) = oneshot::channel();
        let mail = Mail::Ask { who: Some(Arc::new(who.clone())), request: request.into(), reply: Reply::Waiter(reply) };
        self.post(app, id, mail).await?;
        answer.await.unwrap_or_else(|_| Err(refusal::unavailable()))
    }

    /// Nudges every room. One whose inbox is full is busy, and will notice by itself.
    pub fn tell_all(&self, mail: impl Fn() -> Mail) {
        for door in self.doors.lock().iter().flat_map(HashMap::values) {
            let _ = door.try_send(mail());
        }
    }

    /// Takes a room off the list. Only the room itself calls this, before it closes its inbox.
    pub fn forget(&self, id: MatchId) {
        if let Some(doors) = self.doors.lock().as_mut() {
            doors.remove(&id);
        }
    }

    /// Lets every room finish what it has been asked, and opens no more.
    pub async fn stop(&self) {
        let doors = self.doors.lock().take().unwrap_or_default();
        for door in doors.into_values() {
            let _ = door.send(Mail::Stop).await;
        }
        self.tasks.close();
        self.tasks.wait().await;
    }
}
