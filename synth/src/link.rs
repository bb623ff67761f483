//! Everything that passes between the game's thread and the audio thread.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, PoisonError};

use crossbeam_channel::{Receiver, Sender, bounded};
use sereno_rules::{Plan, World};

use crate::event::Event;
use crate::slot::SlotBoard;

/// A few minutes of a dawn chorus. Later ones are dropped until the game reads some.
const EVENT_CAPACITY: usize = 256;

/// A plan, and the world whose ids it holds.
#[derive(Debug)]
pub(crate) struct Message {
    pub plan: Plan,
    pub world: Arc<World>,
}

/// Both halves hold both ends of each channel, so neither notices when the other is dropped.
#[derive(Debug)]
pub(crate) struct Link {
    plans: (Sender<Message>, Receiver<Message>),
    /// The right to take one plan. crossbeam's `try_recv` spins while a send is half done, and
    /// this is only set once the send is over.
    plan_waiting: AtomicBool,
    /// Every world that the renderer may hold, so that it never drops the last reference to one.
    /// The audio thread never takes this lock.
    worlds: Mutex<Vec<Arc<World>>>,
    pub events: (Sender<Event>, Receiver<Event>),
    pub slots: SlotBoard,
    pub stopping: AtomicBool,
}

impl Link {
    pub fn new() -> Self {
        Self {
            // One for the newest plan, and one that the renderer may be about to take.
            plans: bounded(2),
            plan_waiting: AtomicBool::new(false),
            worlds: Mutex::default(),
            events: bounded(EVENT_CAPACITY + 1),
            slots: SlotBoard::default(),
            stopping: AtomicBool::new(false),
        }
    }

    /// Sends `message` in place of any that the renderer has not taken.
    pub fn post(&self, message: Message) {
        drop(self.take());
        if self.plans.0.try_send(message).is_ok() {
            self.plan_waiting.store(true, Ordering::Release);
        }
    }

    /// The newest message, once.
    pub fn take(&self) -> Option<Message> {
        let waiting = self.plan_waiting.load(Ordering::Relaxed)
            && self.plan_waiting.swap(false, Ordering::Acquire);
        if waiting { self.plans.1.try_recv().ok() } else { None }
    }

    /// A reference to `world` that the audio thread may drop. Frees the worlds that are done with.
    pub fn keep(&self, world: World) -> Arc<World> {
        let mut worlds = self.worlds.lock().unwrap_or_else(PoisonError::into_inner);
        worlds.retain(|kept| Arc::strong_count(kept) > 1);
        let world = Arc::new(world);
        worlds.push(Arc::clone(&world));
        world
    }
}
