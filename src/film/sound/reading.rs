//! Reads a sound file whole, on time, and as it was trimmed.

use super::SAMPLE_RATE;
use super::codec::{Codec, opus_lead_in};
use super::converter::{Converter, Samples};
use super::edit_list;
use super::edit_list::Stretch;
use super::problems::{check_length, no_sound, not_opened, unreadable, unsupported};
use crate::files;
use crate::jobs::JobControl;
use crate::text::Text;
use std::fs::File;
use std::path::Path;
use symphonia::core::codecs::audio::AudioCodecParameters;
use symphonia::core::codecs::audio::well_known::CODEC_ID_MP3;
use symphonia::core::errors::Error;
use symphonia::core::formats::{FormatReader, TrackType, probe::Hint};
use symphonia::core::io::MediaSourceStream;

/// After so many damaged stretches in a row the rest is given up.
const MAX_FAULTS: u32 = 100;

struct SoundFile<'a> {
    path: &'a Path,
    bytes: u64,
    reader: Box<dyn FormatReader>,
    /// An Ogg file may be several, one after the other.
    has_more: bool,
}

pub(super) fn read(path: &Path, control: &JobControl) -> Result<Samples, Text> {
    let mut file = SoundFile::open(path)?;
    let mut samples = Samples::default();
    while std::mem::take(&mut file.has_more) {
        samples = samples.followed_by(file.read_track(control)?)?;
    }
    samples.values.shrink_to_fit();
    match samples.values.is_empty() {
        true => Err(no_sound()),
        false => Ok(samples),
    }
}

impl<'a> SoundFile<'a> {
    fn open(path: &'a Path) -> Result<Self, Text> {
        // Opening a pipe or a device could wait for ever.
        let metadata = path.metadata().map_err(|error| not_opened(&error))?;
        if !metadata.is_file() {
            return Err(no_sound());
        }
        match files::extension(path).as_str() {
            "amr" => return Err(unsupported("AMR")),
            "wma" => return Err(unsupported("WMA")),
            _ => files::note_input(path),
        }
        let file = File::open(path).map_err(|error| not_opened(&error))?;
        let stream = MediaSourceStream::new(Box::new(file), Default::default());
        let reader = symphonia::default::get_probe().probe(
            &Hint::new(),
            stream,
            Default::default(),
            Default::default(),
        );
        Ok(Self {
            path,
            bytes: metadata.len(),
            reader: reader.map_err(unreadable)?,
            has_more: true,
        })
    }

    fn read_track(&mut self, control: &JobControl) -> Result<Samples, Text> {
        let track = self.reader.default_track(TrackType::Audio);
        let track = track.ok_or_else(no_sound)?.clone();
        let parameters = track.codec_params.as_ref().and_then(|codec| codec.audio());
        let parameters = parameters.ok_or_else(no_sound)?;
        let is_guess = parameters.codec == CODEC_ID_MP3 && track.delay.is_none();
        // A WAV file that was written to a pipe claims more samples than it has bytes.
        let is_possible =
            |length: u64| parameters.bits_per_coded_sample.is_none() || length <= self.bytes;
        if let Some(length) = track.num_frames
            && is_possible(length)
            && !is_guess
        {
            check_length(length, parameters.sample_rate)?;
        }
        let stretches = self.stretches(track.id, parameters);
        let samples = self.decode(track.id, Codec::of(parameters)?, control)?;
        match stretches {
            Some(stretches) => cut(&samples, &stretches),
            None => Ok(samples),
        }
    }

    /// `None` if all of the track is to be heard.
    fn stretches(&mut self, track: u32, parameters: &AudioCodecParameters) -> Option<Vec<Stretch>> {
        let edits = edit_list::of_mp4(self.path, track);
        let is_cut = |edits: &Vec<Stretch>| edits.iter().any(|edit| edit.start != Some(0.0));
        if edits.as_ref().is_some_and(is_cut) {
            return edits;
        }
        let metadata = self.reader.metadata();
        let mut tags = metadata.current().into_iter().flat_map(|it| &it.media.tags);
        let of_apple = tags
            .find(|tag| tag.raw.key.ends_with("iTunSMPB") && parameters.codec != CODEC_ID_MP3)
            .zip(parameters.sample_rate)
            .and_then(|(tag, rate)| edit_list::of_apple_tag(&tag.raw.value.to_string(), rate));
        let of_opus = opus_lead_in(parameters).map(|start| Stretch {
            start: Some(start),
            length: None,
        });
        (of_apple.map(|stretch| vec![stretch]))
            .or(edits)
            .or(of_opus.map(|stretch| vec![stretch]))
    }

    fn decode(
        &mut self,
        track: u32,
        mut codec: Codec,
        control: &JobControl,
    ) -> Result<Samples, Text> {
        let mut done = Samples::default();
        let mut converter: Option<Converter> = None;
        let mut samples = Vec::new();
        let mut faults = 0;
        while faults < MAX_FAULTS && !control.is_cancelled() {
            let packet = match self.reader.next_packet() {
                Ok(Some(packet)) if packet.track_id == track => packet,
                Ok(Some(_)) => continue,
                Err(Error::DecodeError(_)) => {
                    faults += 1;
                    continue;
                }
                // A file that is cut off gives what it has.
                end => {
                    self.has_more = matches!(end, Err(Error::ResetRequired));
                    break;
                }
            };
            faults = 0;
            match codec.decode(packet, &mut samples) {
                Some(spec) if converter.as_ref().is_none_or(|it| it.source != spec) => {
                    if let Some(former) = converter.replace(Converter::new(spec)?) {
                        done = done.followed_by(former.finish()?)?;
                    }
                }
                Some(_) => {}
                // Silence in place of a damaged packet keeps the rest in step.
                None => samples.fill(0.0),
            }
            if let Some(converter) = &mut converter {
                converter.push(&samples)?;
            }
        }
        done.followed_by(converter.ok_or_else(no_sound)?.finish()?)
    }
}

fn cut(samples: &Samples, stretches: &[Stretch]) -> Result<Samples, Text> {
    let channels = samples.channels;
    let count = |seconds: f64| {
        ((seconds * f64::from(SAMPLE_RATE)).round() as usize).saturating_mul(channels)
    };
    let mut values = Vec::new();
    for Stretch { start, length } in stretches {
        let rest = start.map(|start| samples.values.get(count(start)..).unwrap_or_default());
        let length = match rest {
            Some(rest) => length.map_or(rest.len(), count).min(rest.len()),
            None => length.map_or(0, count),
        };
        check_length(
            (length.saturating_add(values.len()) / channels) as u64,
            None,
        )?;
        match rest {
            Some(rest) => values.extend(&rest[..length]),
            None => values.resize(values.len() + length, 0),
        }
    }
    Ok(Samples { values, channels })
}
