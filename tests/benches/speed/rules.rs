//! The cost of one update: conditions, rules and the plan.

use sereno_rules::{Simulation, World};
use sereno_tests::{Allocations, START_SECONDS};

use crate::{against, timed};

const YEARS: [(&str, f64); 3] =
    [("1900", -2_208_988_800.0), ("2026", START_SECONDS), ("9999", 253_370_764_800.0)];
const UPDATES: u32 = 2000;
/// Each update lands in another weather period, so that none gains from the one before.
const STRIDE_SECONDS: f64 = 4321.0;

pub fn report() {
    let zones: String = (0..997)
        .map(|zone| format!("[zone.z{zone}]\nodds = {{ clear = 5, rain = 2, storm = 1 }}\n"))
        .collect();
    let crowded = World::parse("crowded.toml", format!("extends = \"alfaria\"\n{zones}")).unwrap();
    let built_in = World::builtin_names().map(|name| (name, World::builtin(name).unwrap(), None));
    println!("µs per update, at its best of 20 runs; any allocation fails the run");
    for (name, world, zone) in built_in.chain([("1,000 zones", crowded, Some("z996"))]) {
        for (year, start_seconds) in YEARS {
            let mut simulation = Simulation::new(world.clone());
            zone.inspect(|zone| simulation.set_zone(*zone, 0.0).unwrap());
            let mut run = || {
                for step in (0..UPDATES).map(f64::from) {
                    std::hint::black_box(simulation.update(
                        start_seconds + step * STRIDE_SECONDS,
                        start_seconds + step * 0.02,
                    ));
                }
            };
            assert_eq!(Allocations::of(&mut run).1.calls, 0, "{name} allocates");
            let best_seconds = (0..20).map(|_| timed(&mut run)).fold(f64::INFINITY, f64::min);
            against(&format!("{name} in {year}"), best_seconds * 1e6 / f64::from(UPDATES), 2.0);
        }
    }
}
