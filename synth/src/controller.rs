//! The half of the engine that stays on the game's thread.

use std::ops::{Deref, DerefMut};
use std::sync::Arc;
use std::sync::atomic::Ordering;

use sereno_rules::{Simulation, Update, World};

use crate::event::Event;
use crate::link::{Link, Message};
use crate::slot::Slot;

/// A [`Simulation`] whose plans go to a [`Renderer`](crate::Renderer).
///
/// It dereferences to the simulation, which has all the controls: zone, shelter, weather, volumes
/// and the rest. They are heard from the next [`update`](Controller::update). If the game stops
/// calling, or drops the controller, the sound goes on as it was.
#[derive(Debug)]
pub struct Controller {
    simulation: Simulation,
    sent_world: Arc<World>,
    link: Arc<Link>,
    /// When `update_now` was first called.
    #[cfg(not(all(target_family = "wasm", target_os = "unknown")))]
    started: Option<std::time::Instant>,
}

impl Controller {
    pub(crate) fn new(world: World, link: Arc<Link>) -> Self {
        Self {
            sent_world: link.keep(world.clone()),
            simulation: Simulation::new(world),
            link,
            #[cfg(not(all(target_family = "wasm", target_os = "unknown")))]
            started: None,
        }
    }

    /// Moves the world to a moment, and sends the renderer its plan. Call it once a frame.
    ///
    /// `world_seconds` decides weather, hour and season, and may pause or race. `real_seconds`
    /// decides gusts, lightning and calls, and keeps pace with the sound card. In a world that
    /// follows UTC both are seconds since 1970.
    pub fn update(&mut self, world_seconds: f64, real_seconds: f64) -> Update {
        let update = self.simulation.update(world_seconds, real_seconds);
        if self.simulation.world().fingerprint() != self.sent_world.fingerprint() {
            self.sent_world = self.link.keep(self.simulation.world().clone());
        }
        self.link
            .post(Message { plan: self.simulation.plan(), world: Arc::clone(&self.sent_world) });
        update
    }

    /// [`update`](Controller::update) by the system's clock.
    ///
    /// Real time is UTC. So is world time if the world follows UTC; otherwise it is the time since
    /// the first call. A game that saves such a world keeps its own clock and calls `update`.
    #[cfg(not(all(target_family = "wasm", target_os = "unknown")))]
    pub fn update_now(&mut self) -> Update {
        let utc_seconds = utc_seconds();
        let played_seconds =
            self.started.get_or_insert_with(std::time::Instant::now).elapsed().as_secs_f64();
        let follows_utc = self.simulation.world().follows_utc();
        self.update(if follows_utc { utc_seconds } else { played_seconds }, utc_seconds)
    }

    /// The sounds that are being heard, with their meters: never more than the cap.
    pub fn slots(&self) -> impl Iterator<Item = Slot> + use<> {
        self.link.slots.read()
    }

    /// Takes the calls and thunder that have begun since the last time. Up to 256 are kept.
    pub fn events(&mut self) -> impl Iterator<Item = Event> {
        self.link.events.1.try_iter()
    }

    /// Ends the sound for good, with a fade too short to notice and too long to click.
    ///
    /// A kira sound or a rodio source then finishes. To be quiet for a while, set the volume.
    pub fn stop(&mut self) {
        self.link.stopping.store(true, Ordering::Relaxed);
    }
}

/// The system's clock, in seconds since 1970.
#[cfg(not(all(target_family = "wasm", target_os = "unknown")))]
pub(crate) fn utc_seconds() -> f64 {
    match std::time::SystemTime::now().duration_since(std::time::UNIX_EPOCH) {
        Ok(after) => after.as_secs_f64(),
        Err(before) => -before.duration().as_secs_f64(),
    }
}

impl Deref for Controller {
    type Target = Simulation;

    fn deref(&self) -> &Simulation {
        &self.simulation
    }
}

impl DerefMut for Controller {
    fn deref_mut(&mut self) -> &mut Simulation {
        &mut self.simulation
    }
}
