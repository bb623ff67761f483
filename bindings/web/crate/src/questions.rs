//! The requests that have an answer.

use sereno_synth::World;
use sereno_synth::rules::{
    Error, EventId, Id, NumberId, PhaseId, SeasonId, ShelterId, Simulation, SoundId, SpeciesId,
    TagId, WeatherId, ZoneId,
};

use crate::arguments::Arguments;
use crate::describe;
use crate::json::{Json, list};

/// About a hundred days of alfaria, and a few megabytes of reply.
const MAX_FORECAST_PERIODS: usize = 10_000;

pub fn of_world(world: &World, args: &mut Arguments<'_>) -> Result<Json, Error> {
    Ok(match args.verb {
        "facts" => describe::world(world),
        "names" => names(world, args)?,
        "isCustom" => world.is_custom(world.sound(args.text()?)?).into(),
        "secondsAt" => world.seconds_at(args.whole()?, args.double()?).into(),
        "numberRange" => {
            let range = world.number_range(world.number(args.text()?)?);
            list([*range.start(), *range.end()].map(Json::from))
        }
        "odds" => {
            let zone = world.zone(args.text()?)?;
            let season = args.optional(Arguments::text)?.map(|name| world.season(name));
            let odds = world.odds(zone, season.transpose()?).into_iter();
            list(odds.map(|(id, odds)| list([world.name(id).into(), odds.into()])))
        }
        _ => return Err(args.unknown_verb()),
    })
}

/// Gives nothing if the verb is not a question.
pub fn of_simulation(sim: &mut Simulation, args: &mut Arguments) -> Result<Option<Json>, Error> {
    Ok(Some(match args.verb {
        "update" => {
            let update = sim.update(args.double()?, args.double()?);
            describe::update(sim.world(), &update)
        }
        "conditions" => describe::conditions(sim.world(), sim.conditions()),
        "explain" => describe::explanation(sim.world(), &sim.explain()),
        "forecast" => forecast(sim, args)?,
        "clockSeconds" => sim.clock_seconds().into(),
        "realSeconds" => sim.real_seconds().into(),
        "clockFault" => sim.clock_fault().map(describe::clock_fault).into(),
        "isPaused" => sim.is_paused().into(),
        "seed" => sim.seed().to_string().as_str().into(),
        "cap" => (sim.cap() as f64).into(),
        "sharedState" => Json::quoted(&sim.shared_state()),
        "listenerState" => Json::quoted(&sim.listener_state()),
        "takeSharedChange" => sim.take_shared_change().as_ref().map(Json::quoted).into(),
        "takeListenerChange" => sim.take_listener_change().as_ref().map(Json::quoted).into(),
        _ => return Ok(None),
    }))
}

fn names(world: &World, args: &mut Arguments<'_>) -> Result<Json, Error> {
    fn all<I: Id>(world: &World) -> Json {
        list(world.ids::<I>().map(|id| world.name(id).into()))
    }
    Ok(match args.text()? {
        "zone" => all::<ZoneId>(world),
        "weather" => all::<WeatherId>(world),
        "phase" => all::<PhaseId>(world),
        "season" => all::<SeasonId>(world),
        "sound" => all::<SoundId>(world),
        "species" => all::<SpeciesId>(world),
        "shelter" => all::<ShelterId>(world),
        "tag" => all::<TagId>(world),
        "event" => all::<EventId>(world),
        "number" => all::<NumberId>(world),
        _ => return Err(args.refuse("a kind of name, such as `zone`")),
    })
}

fn forecast(sim: &Simulation, args: &mut Arguments<'_>) -> Result<Json, Error> {
    let count = args.count()?;
    if count > MAX_FORECAST_PERIODS {
        return Err(args.refuse(&format!("at most {MAX_FORECAST_PERIODS}")));
    }
    let mut forecast = sim.forecast();
    if let Some(weather) = args.optional(Arguments::text)? {
        forecast = forecast.with_weather(weather)?;
    }
    if let Some(phase) = args.optional(Arguments::text)? {
        forecast = forecast.with_phase(phase)?;
    }
    if let Some(season) = args.optional(Arguments::text)? {
        forecast = forecast.with_season(season)?;
    }
    if let Some(tag) = args.optional(Arguments::text)? {
        forecast = forecast.with_tag(tag)?;
    }
    if args.optional(Arguments::flag)? == Some(true) {
        forecast = forecast.by_phase();
    }
    Ok(list(forecast.take(count).map(|period| describe::period(sim.world(), &period))))
}
