//! What a game does today: three looping Ogg Vorbis files, decoded and mixed by rodio.

use std::io::Cursor;
use std::num::NonZero;

use rodio::decoder::LoopedDecoder;
use rodio::{Decoder, Player};
use sereno_rules::internal::Hash;
use vorbis_rs::{VorbisBitrateManagementStrategy, VorbisEncoderBuilder};

use crate::RATE_HZ;
use crate::frames::Fill;

const FILE_SECONDS: u64 = 20;
/// Quality 5, on libvorbis's scale of tenths.
const QUALITY: f32 = 0.5;

/// Three files of stereo noise.
pub struct Loops([Vec<u8>; 3]);

impl Loops {
    pub fn encode() -> Self {
        Self([1, 2, 3].map(|seed| {
            let (rate, channels) = (NonZero::new(RATE_HZ).unwrap(), NonZero::new(2).unwrap());
            let mut builder = VorbisEncoderBuilder::new_with_serial(rate, channels, Vec::new(), 1);
            builder.bitrate_management_strategy(VorbisBitrateManagementStrategy::QualityVbr {
                target_quality: QUALITY,
            });
            let mut encoder = builder.build().unwrap();
            for block in 0..FILE_SECONDS * 10 {
                let noise = |side: u64| -> Vec<f32> {
                    let root = Hash::new(seed).with(block).with(side);
                    (0..u64::from(RATE_HZ) / 10)
                        .map(|frame| root.with(frame).between(-0.2, 0.2))
                        .collect()
                };
                encoder.encode_audio_block([noise(0), noise(1)]).unwrap();
            }
            encoder.finish().unwrap()
        }))
    }

    fn decoders(&self) -> [LoopedDecoder<Cursor<Vec<u8>>>; 3] {
        self.0.clone().map(|file| Decoder::new_looped(Cursor::new(file)).unwrap())
    }

    /// Each on its own player, through the mixer.
    pub fn mixed(&self) -> Fill {
        let (mixer, mut output) =
            rodio::mixer::mixer(NonZero::new(2).unwrap(), NonZero::new(RATE_HZ).unwrap());
        let players = self.decoders().map(|decoder| {
            let player = Player::connect_new(&mixer);
            player.append(decoder);
            player
        });
        Box::new(move |samples| {
            assert!(players.iter().all(|player| !player.empty()), "a loop has ended");
            samples.iter_mut().zip(&mut output).for_each(|(out, sample)| *out = sample);
        })
    }

    /// The decoders alone, with no player or mixer.
    pub fn decoded(&self) -> Fill {
        let mut decoders = self.decoders();
        Box::new(move |samples| {
            for decoder in &mut decoders {
                samples.iter_mut().zip(decoder).for_each(|(out, sample)| *out = sample);
                std::hint::black_box(&mut *samples);
            }
        })
    }
}
