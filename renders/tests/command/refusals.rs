//! Bad input gets one clear message, and nothing is lost.

use crate::workshop::{Workshop, text};

#[test]
fn each_mistake_is_named_once_and_leaves_every_file_as_it_was() {
    let workshop = Workshop::new();
    let files = [
        ("a.wav", "earlier"),
        ("changes.toml", "[[change]]\nafter = 1\nweather = 'rain'"),
        ("empty.toml", "# nothing yet"),
        ("key.toml", "seconds = 1\nwether = 'rain'"),
        ("nan.toml", "[[change]]\nafter = nan"),
        ("owl.toml", "name = 'Owl'\nsound = 'owl'"),
        ("table.toml", "weather = 'rain'\n[sound.birds]\nlevel = 1"),
        ("world.toml", "extends = 'earth'"),
    ];
    files.iter().for_each(|(name, contents)| workshop.write(name, contents));
    for (arguments, cause) in [
        ("strom -o a.wav", "unknown scene `strom`; did you mean `storm`?"),
        ("missing.toml -o a.wav", "cannot read missing.toml"),
        ("empty.toml -o a.wav", "the file is empty"),
        ("world.toml -o a.wav", "use --world world.toml"),
        ("--world changes.toml -o a.wav", "is a scene, not a world"),
        ("owl.toml -o a.wav", "is a species"),
        ("table.toml -o a.wav", "table.toml:2: `sound` must be"),
        ("--set world=earth -o a.wav", "use --world"),
        ("--set intensity=0.5 -o a.wav", "needs `sound`"),
        ("--at 2027 -o a.wav", "such as 2027-01-01"),
        ("--world eart -o a.wav", "did you mean `earth`?"),
        ("--zone guzira -o a.wav", "unknown zone `guzira`; did you mean `guzria`?"),
        ("key.toml -o a.wav", "key.toml:2: unknown key `wether`; did you mean `weather`?"),
        ("nan.toml -o a.wav", "nan.toml:2: `after` must be a number"),
        ("--seconds -1 -o a.wav", "not negative"),
        ("--seconds inf -o a.wav", "finite"),
        ("--seconds 0 -o a.wav", "more than 0"),
        ("--seed -3 -o a.wav", "--seed"),
        ("--rate 4000 -o a.wav", "from 8000 to 192000"),
        ("--bits 8 -o a.wav", "16, 24 or 32"),
        ("--block 0 -o a.wav", "--block must be"),
        ("--lufs nan -o a.wav", "--lufs must be"),
        ("--lufs -20 --seconds 0.1 -o a.wav", "at least 0.4 s"),
        ("--at 03/02/2026 -o a.wav", "is not a time"),
        ("--at 1e300 -o a.wav", "outside the years"),
        ("--sound rain --intensity -0.1 -o a.wav", "from 0 to 1"),
        ("--intensity 0.5 -o a.wav", "needs `sound`"),
        ("--sound rain --species robin -o a.wav", "belongs to `birds`"),
        ("--set day=3 -o a.wav", "cannot be set"),
        ("changes.toml --loop -o a.wav", "this scene has changes"),
        ("--loop --fade-in 1 -o a.wav", "cannot fade"),
        ("--seconds 5 --fade-in 3 --fade-out 3 -o a.wav", "do not fit"),
        ("--bits 32 -o a.flac", "FLAC cannot hold float"),
        ("--format ogg -o a.wav", "no name for"),
        ("-o a.mp3", "wav, flac and ogg"),
        ("-o missing/a.wav", "its folder does not exist"),
        ("--events missing/e.jsonl --stems new/stems -o a.wav", "cannot write missing/e.jsonl"),
        ("--stems key.toml -o a.wav", "a folder is needed"),
        ("--events ./a.wav -o a.wav", "both the mix and the events"),
        ("--stems . -o rain.wav", "both the mix and a stem"),
        ("--events - -o -", "both the mix and the events"),
        ("changes.toml --events changes.toml -o a.wav", "both an input and the events"),
        ("--world world.toml --events world.toml -o a.wav", "both an input and the events"),
    ] {
        let message = workshop.refusal(&format!("render {arguments}"));
        assert!(message.contains(cause), "{arguments}: {message}");
        assert_eq!(message.matches("error:").count(), 1, "{arguments}: {message}");
        assert_eq!(workshop.names_in("."), files.map(|(name, _)| name), "{arguments}");
        files.iter().for_each(|(name, contents)| assert_eq!(text(&workshop.read(name)), *contents));
    }
}

#[test]
fn play_without_its_sound_card_names_render() {
    let message = Workshop::new().refusal("play rain --seconds 1 --device no-such-card");
    assert!(message.contains("no-such-card") && message.contains("sereno render"), "{message}");
}

#[test]
fn check_reports_every_fault_of_a_world_a_scene_or_a_species_with_its_line() {
    let workshop = Workshop::new();
    let owl = sereno_rules::internal::animals::Species::built_in_source("tawny-owl").unwrap();
    let world = text(&workshop.sereno("world fjords").stdout);
    for (kind, good) in
        [("world", world.as_str()), ("scene", "weather = 'rain'\n"), ("species", owl)]
    {
        workshop.write("a.toml", good);
        assert_eq!(
            text(&workshop.sereno("check a.toml").stdout),
            format!("a.toml: a valid {kind}\n")
        );
        workshop.write("a.toml", format!("colour = 1\nflavour = 2\n{good}"));
        let message = workshop.refusal("check a.toml");
        assert!(message.contains("a.toml:1: unknown key `colour`"), "{message}");
        assert!(message.contains("a.toml:2: unknown key `flavour`"), "{message}");
    }
    workshop.write("a.toml", "seconds = 5\n[[strike]]\nafter = '1m'");
    assert!(
        text(&workshop.sereno("check a.toml").stderr).contains("strike at 1m comes after the end")
    );
}
