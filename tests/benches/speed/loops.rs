//! What a game does today: three looping Ogg Vorbis files, decoded and mixed by rodio.

use std::io::Cursor;
use std::num::NonZero;

use rodio::{Decoder, Player};
use sereno_rules::internal::Hash;
use symphonia::core::audio::{AudioBufferRef, Signal};
use symphonia::core::codecs::Decoder as _;
use symphonia::core::formats::FormatReader;
use symphonia::core::io::MediaSourceStream;
use symphonia::default::codecs::VorbisDecoder;
use symphonia::default::formats::OggReader;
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

    /// Each on its own player, through the mixer.
    pub fn mixed(&self) -> Fill {
        let (mixer, mut output) =
            rodio::mixer::mixer(NonZero::new(2).unwrap(), NonZero::new(RATE_HZ).unwrap());
        let players = self.0.clone().map(|file| {
            let player = Player::connect_new(&mixer);
            player.append(Decoder::new_looped(Cursor::new(file)).unwrap());
            player
        });
        Box::new(move |samples| {
            assert!(players.iter().all(|player| !player.empty()), "a loop has ended");
            samples.iter_mut().zip(&mut output).for_each(|(out, sample)| *out = sample);
        })
    }

    /// Packets through the decoder that rodio uses, with no iterator, player or mixer.
    pub fn decoded(&self) -> Fill {
        let mut files = self.0.clone().map(BareDecoder::new);
        Box::new(move |samples| files.iter_mut().for_each(|file| file.decode(samples)))
    }
}

struct BareDecoder {
    file: Vec<u8>,
    packets: OggReader,
    decoder: VorbisDecoder,
    /// Decoded and not yet asked for.
    spare_frames: usize,
    first_sample: f32,
}

impl BareDecoder {
    fn new(file: Vec<u8>) -> Self {
        let packets = Self::open(&file);
        let track = &packets.tracks()[0].codec_params;
        let decoder = VorbisDecoder::try_new(track, &Default::default()).unwrap();
        Self { file, packets, decoder, spare_frames: 0, first_sample: 0.0 }
    }

    fn open(file: &[u8]) -> OggReader {
        let stream =
            MediaSourceStream::new(Box::new(Cursor::new(file.to_vec())), Default::default());
        OggReader::try_new(stream, &Default::default()).unwrap()
    }

    /// Decodes as many frames as `samples` has, but copies only one sample, to show that it did.
    fn decode(&mut self, samples: &mut [f32]) {
        while self.spare_frames < samples.len() / 2 {
            let Ok(packet) = self.packets.next_packet() else {
                self.packets = Self::open(&self.file);
                continue;
            };
            if let AudioBufferRef::F32(audio) = self.decoder.decode(&packet).unwrap() {
                self.spare_frames += audio.frames();
                self.first_sample = audio.chan(0).first().copied().unwrap_or(0.0);
            }
        }
        self.spare_frames -= samples.len() / 2;
        samples[0] = self.first_sample;
    }
}
