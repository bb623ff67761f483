//! The machine's output devices, and which of them a name means.

use std::time::Duration;

use cpal::traits::{DeviceTrait, HostTrait};
use cpal::{Device, Host};
use crossbeam_channel::bounded;

/// Loading ALSA's configuration asks the sound server, and a frozen one never answers.
const LISTING_PATIENCE: Duration = Duration::from_secs(2);
/// ALSA's device that throws all sound away, as fast as it comes.
const NULL_ID: &str = "null";
/// The kinds of ALSA device that share a card with other programs, the best first.
const SHARED_KINDS: [&str; 3] = ["default", "sysdefault", "dmix"];

/// An output device.
pub(super) struct Card<D = Device> {
    pub device: D,
    /// ALSA gives every way into one card the same name.
    pub name: String,
    id: String,
}

impl Card {
    /// `None` if it has gone, when `device.to_string()` would panic.
    fn of(device: Device) -> Option<Self> {
        let name = device.description().ok()?.name().to_owned();
        let id = device.id().map(|id| id.id().to_owned()).unwrap_or_default();
        Some(Self { device, name, id })
    }
}

fn host() -> Result<Host, String> {
    #[cfg(target_os = "linux")]
    let _alsa = {
        // ALSA would print a dozen lines for each device that it fails to open on this thread.
        // The text goes to a buffer instead, which the next call replaces.
        let _ = alsa::Output::local_error_handler();
        // `default_host` panics if ALSA cannot read its configuration.
        cpal::host_from_id(cpal::HostId::Alsa)
            .map_err(|error| format!("there is no sound card to play on: {error}"))?
    };
    Ok(cpal::default_host())
}

fn all(host: &Host) -> Vec<Card> {
    host.output_devices().into_iter().flatten().filter_map(Card::of).collect()
}

pub(super) fn default() -> Result<Card, String> {
    let device = host()?.default_output_device();
    device.and_then(Card::of).ok_or_else(|| "there is no sound card".to_owned())
}

/// The devices that have `name` as their name or id, in the order to try them. There is at least one.
pub(super) fn named(name: &str) -> Result<Vec<Card>, String> {
    choose(all(&host()?), name)
}

fn choose<D>(mut cards: Vec<Card<D>>, name: &str) -> Result<Vec<Card<D>>, String> {
    let known = names_of(&cards);
    cards.retain(|card| card.name.eq_ignore_ascii_case(name) || card.id == name);
    if cards.is_empty() {
        let known = match known.is_empty() {
            true => "none".to_owned(),
            false => format!("\"{}\"", known.join("\", \"")),
        };
        return Err(format!("there is no sound card called \"{name}\"; this machine has {known}"));
    }
    // The other kinds take a card for themselves, and so would silence the game's other sounds.
    cards.sort_by_key(|card| {
        let shared = SHARED_KINDS.iter().position(|kind| card.id.split(':').next() == Some(kind));
        (card.id != name, shared.unwrap_or(SHARED_KINDS.len()))
    });
    Ok(cards)
}

/// The names to offer a user. There are none if the system does not answer in time.
pub(super) fn names() -> Vec<String> {
    let list = || host().map(|host| names_of(&all(&host))).unwrap_or_default();
    // On Windows cpal keeps a COM object of the first thread that asks, which must not end.
    if cfg!(windows) {
        return list();
    }
    let (send, names) = bounded(1);
    let thread = std::thread::Builder::new().name("sereno-devices".to_owned());
    let asked = thread.spawn(move || send.send(list()));
    asked.ok().and_then(|_| names.recv_timeout(LISTING_PATIENCE).ok()).unwrap_or_default()
}

fn names_of<D>(cards: &[Card<D>]) -> Vec<String> {
    let mut names = Vec::new();
    for card in cards {
        if card.id != NULL_ID && !names.contains(&card.name) {
            names.push(card.name.clone());
        }
    }
    names
}

#[cfg(test)]
mod tests {
    use super::{Card, choose};

    fn ids_for(name: &str) -> Result<Vec<String>, String> {
        let cards = [
            ("null", "Discard all samples"),
            ("hw:CARD=PCH,DEV=0", "Analog"),
            ("plughw:CARD=PCH,DEV=0", "Analog"),
            ("dmix:CARD=PCH,DEV=0", "Analog"),
            ("sysdefault:CARD=PCH", "Analog"),
            ("hdmi:CARD=PCH,DEV=0", "HDMI"),
        ];
        let cards = cards.map(|(id, name)| Card { device: (), name: name.into(), id: id.into() });
        choose(cards.into(), name).map(|cards| cards.into_iter().map(|card| card.id).collect())
    }

    #[test]
    fn the_ways_into_a_card_that_share_it_are_tried_before_those_that_take_it() {
        let ids = ids_for("analog").unwrap();
        let kinds: Vec<_> = ids.iter().filter_map(|id| id.split(':').next()).collect();
        assert_eq!(kinds, ["sysdefault", "dmix", "hw", "plughw"]);
        assert_eq!(ids_for("hw:CARD=PCH,DEV=0").unwrap(), ["hw:CARD=PCH,DEV=0"]);
    }

    #[test]
    fn each_card_is_offered_once_and_null_is_only_for_those_who_ask() {
        assert!(ids_for("USB").unwrap_err().ends_with(r#"has "Analog", "HDMI""#));
        assert_eq!(ids_for("null").unwrap(), ["null"]);
    }
}
