//! Plays a renderer through `bevy_audio` 0.19, which has a rodio of its own.

use std::sync::Mutex;

use bevy_app::App;
use bevy_asset::{Asset, Assets};
use bevy_audio::{AddAudioSource, AudioPlayer, Decodable, Source};
use bevy_reflect::TypePath;

use super::bevy_0_19::take;
use crate::{Renderer, Samples};

super::samples::impl_source!(Source);

#[derive(Asset, TypePath)]
struct AmbienceAsset(Mutex<Option<Renderer>>);

impl Decodable for AmbienceAsset {
    type Decoder = Samples;

    fn decoder(&self) -> Samples {
        // The asset is private and played once, so the renderer is always there.
        Samples::new(take(&self.0).expect("the ambience is played once"))
    }
}

pub(super) fn play(app: &mut App, renderer: Renderer) {
    app.add_audio_source::<AmbienceAsset>();
    let asset = AmbienceAsset(Mutex::new(Some(renderer)));
    let handle = app.world_mut().resource_mut::<Assets<AmbienceAsset>>().add(asset);
    // The default plays once. Looping would have Bevy buffer an endless source.
    app.world_mut().spawn(AudioPlayer(handle));
}
