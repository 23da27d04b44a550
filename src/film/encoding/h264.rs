//! Pictures to H.264: 4:2:0, with the BT.709 matrix in limited range, and tagged so.

use super::h264_settings::{Quantisers, change_settings, switch_to_arithmetic_coding};
use super::h264_source::{EncoderSource, Planes, blank_planes};
use crate::film::format::Format;
use crate::view::offscreen::picture::Picture;
use egui::Color32;
use openh264::decoder::Decoder;
use openh264::encoder::{
    BitRate, Encoder, EncoderConfig, FrameRate, FrameType, IntraFramePeriod, Profile, QpRange,
    RateControlMode, TransferCharacteristics, VuiConfig,
};
use openh264::formats::YUVSlices;
use openh264::formats::YUVSource;
use std::io;
use std::sync::Arc;

pub(super) const SECONDS_BETWEEN_KEYFRAMES: u32 = 5;
/// Pixels that are compared with the previous picture at once, and converted only if they differ.
const STRETCH: usize = 32;

/// One encoded frame.
#[derive(Default)]
pub(super) struct Sample {
    /// Its units, each behind its length.
    pub data: Vec<u8>,
    pub is_keyframe: bool,
}

pub(super) struct H264 {
    encoder: Encoder,
    quantisers: Quantisers,
    quantiser: Option<u8>,
    decoder: Decoder,
    /// The true picture.
    planes: Planes,
    source: EncoderSource,
    frames: u64,
    keyframe_period: u64,
    previous: Option<Arc<Picture>>,
    /// The sequence and picture parameter sets, known after the first frame.
    pub sps: Vec<u8>,
    pub pps: Vec<u8>,
}

impl H264 {
    pub fn new(format: Format) -> io::Result<Self> {
        // The quantiser is set by frame, so the bit rate is only a ceiling that must never bite.
        let config = EncoderConfig::new()
            .skip_frames(false)
            .rate_control_mode(RateControlMode::Off)
            .bitrate(BitRate::from_bps(16_000_000))
            .qp(QpRange::new(1, 51))
            .max_frame_rate(FrameRate::from_hz(format.fps as f32))
            .profile(Profile::High)
            .adaptive_quantization(false)
            .background_detection(true)
            .scene_change_detect(false)
            .num_threads(1)
            .intra_frame_period(IntraFramePeriod::auto())
            .vui(VuiConfig::bt709().transfer_characteristics(TransferCharacteristics::Srgb));
        let mut encoder = Encoder::with_api_config(openh264::OpenH264API::from_source(), config)
            .map_err(io::Error::other)?;
        switch_to_arithmetic_coding(&mut encoder, format.size)?;
        Ok(Self {
            encoder,
            quantisers: Quantisers::of(format),
            quantiser: None,
            decoder: Decoder::new().map_err(io::Error::other)?,
            planes: blank_planes(format.size),
            source: EncoderSource::new(format.size),
            frames: 0,
            keyframe_period: (format.fps * SECONDS_BETWEEN_KEYFRAMES).into(),
            previous: None,
            sps: Vec::new(),
            pps: Vec::new(),
        })
    }

    pub fn encode(&mut self, picture: &Arc<Picture>) -> io::Result<Sample> {
        let previous = self.previous.replace(picture.clone());
        if !previous
            .as_ref()
            .is_some_and(|previous| Arc::ptr_eq(previous, picture))
        {
            convert(picture, previous.as_deref(), &mut self.planes);
        }
        let width = picture.size.width as usize;
        let quantiser = if self.frames.is_multiple_of(self.keyframe_period) {
            self.source.show_all(&self.planes);
            self.encoder.force_intra_frame();
            self.quantisers.keyframe
        } else {
            let changed = self.source.show_changes(&self.planes);
            self.quantisers.after_change_of(changed)
        };
        if self.quantiser.replace(quantiser) != Some(quantiser) {
            change_settings(&mut self.encoder, |settings| {
                settings.sSpatialLayers[0].iDLayerQp = quantiser.into()
            })?;
        }
        self.frames += 1;
        let [y, u, v] = &self.source.planes;
        let source = YUVSlices::new(
            (y, u, v),
            (width, picture.size.height as usize),
            (width, width / 2, width / 2),
        );
        let stream = self.encoder.encode(&source).map_err(io::Error::other)?;
        let mut sample = Sample {
            is_keyframe: stream.frame_type() == FrameType::IDR,
            ..Sample::default()
        };
        for layer in (0..stream.num_layers()).filter_map(|layer| stream.layer(layer)) {
            for unit in (0..layer.nal_count()).filter_map(|unit| layer.nal_unit(unit)) {
                let unit = &unit[unit
                    .iter()
                    .position(|byte| *byte == 1)
                    .map_or(0, |start_code| start_code + 1)..];
                match unit.first().map(|header| header & 31) {
                    Some(7) => self.sps = unit.into(),
                    Some(8) => self.pps = unit.into(),
                    _ => sample
                        .data
                        .extend((unit.len() as u32).to_be_bytes().iter().chain(unit)),
                }
            }
        }
        let stream = stream.to_vec();
        self.read_back(&stream)?;
        Ok(sample)
    }

    fn read_back(&mut self, stream: &[u8]) -> io::Result<()> {
        let Some(decoded) = self.decoder.decode(stream).map_err(io::Error::other)? else {
            self.source.show_all(&self.planes);
            return Ok(());
        };
        let (width, _) = decoded.dimensions();
        let (luma_stride, chroma_stride, _) = decoded.strides();
        let planes = [
            (decoded.y(), luma_stride, width),
            (decoded.u(), chroma_stride, width / 2),
            (decoded.v(), chroma_stride, width / 2),
        ];
        for (to, (from, stride, width)) in self.source.planes.iter_mut().zip(planes) {
            for (to, from) in to.chunks_exact_mut(width).zip(from.chunks(stride)) {
                to.copy_from_slice(&from[..width]);
            }
        }
        Ok(())
    }
}

fn convert(picture: &Picture, previous: Option<&Picture>, [luma, blue, red]: &mut Planes) {
    let width = picture.size.width as usize;
    let channels = |pixel: Color32| [pixel.r(), pixel.g(), pixel.b()].map(i32::from);
    for top in (0..picture.pixels.len()).step_by(2 * width) {
        for left in (0..width).step_by(STRETCH) {
            let rows = [top, top + width].map(|row| row + left..row + (left + STRETCH).min(width));
            if previous.is_some_and(|previous| {
                rows.iter()
                    .all(|row| picture.bytes(row.clone()) == previous.bytes(row.clone()))
            }) {
                continue;
            }
            for row in rows.clone() {
                for (luma, pixel) in luma[row.clone()].iter_mut().zip(&picture.pixels[row]) {
                    let [r, g, b] = channels(*pixel);
                    *luma =
                        ((11966 * r + 40254 * g + 4064 * b + (16 << 16) + (1 << 15)) >> 16) as u8;
                }
            }
            let [upper, lower] = rows.map(|row| picture.pixels[row].as_chunks::<2>().0);
            for (at, (upper, lower)) in (top / 4 + left / 2..).zip(upper.iter().zip(lower)) {
                let four = [upper[0], upper[1], lower[0], lower[1]].map(channels);
                let [r, g, b] =
                    [0, 1, 2].map(|channel| four.iter().map(|pixel| pixel[channel]).sum::<i32>());
                blue[at] =
                    ((-6596 * r - 22188 * g + 28784 * b + (128 << 18) + (1 << 17)) >> 18) as u8;
                red[at] =
                    ((28784 * r - 26145 * g - 2639 * b + (128 << 18) + (1 << 17)) >> 18) as u8;
            }
        }
    }
}

impl Picture {
    /// As bytes, which compare much faster than colours.
    fn bytes(&self, pixels: std::ops::Range<usize>) -> &[u8] {
        bytemuck::cast_slice(&self.pixels[pixels])
    }
}
