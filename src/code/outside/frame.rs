//! The course's frames over TCP: a big-endian 16-bit length, a JSON header of that length, then the
//! body.

use super::allowance::Allowance;
use std::io;
use std::io::{ErrorKind, Read, Write};
use std::net::TcpStream;

/// A stream on which a trickle of bytes cannot stretch the time.
pub struct Timed(pub TcpStream, pub Allowance);

impl Read for Timed {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.1.wait_for(|slice| {
            self.0.set_read_timeout(Some(slice))?;
            // On Windows a read that times out may lose bytes.
            self.0.peek(&mut [0])
        })?;
        self.0.read(buffer)
    }
}

impl Write for Timed {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.1.wait_for(|slice| {
            self.0.set_write_timeout(Some(slice))?;
            self.0.write(bytes)
        })
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

fn header(content_type: &str, body_bytes: usize) -> String {
    let byteorder = if cfg!(target_endian = "big") {
        "big"
    } else {
        "little"
    };
    serde_json::json!({
        "byteorder": byteorder,
        "content-type": content_type,
        "content-encoding": "utf-8",
        "content-length": body_bytes,
    })
    .to_string()
}

/// Of the whole frame round a request.
pub fn length_of(body_bytes: usize) -> usize {
    size_of::<u16>() + header("text/json", body_bytes).len() + body_bytes
}

pub fn write(stream: &mut impl Write, content_type: &str, body: &str) -> io::Result<()> {
    let header = header(content_type, body.len());
    stream.write_all(
        &[
            &(header.len() as u16).to_be_bytes()[..],
            header.as_bytes(),
            body.as_bytes(),
        ]
        .concat(),
    )
}

/// A body over `most` bytes is refused unread, as [`ErrorKind::FileTooLarge`].
pub fn read(stream: &mut impl Read, most: usize) -> io::Result<String> {
    let mut take = |length: usize| {
        let mut bytes = vec![0; length];
        stream.read_exact(&mut bytes).map(|()| bytes)
    };
    let length = take(2)?;
    let header = take(u16::from_be_bytes([length[0], length[1]]).into())?;
    let length = serde_json::from_slice::<serde_json::Value>(&header)
        .ok()
        .and_then(|header| header["content-length"].as_u64());
    let length = usize::try_from(length.ok_or(ErrorKind::InvalidData)?)
        .ok()
        .filter(|length| *length <= most)
        .ok_or(ErrorKind::FileTooLarge)?;
    Ok(String::from_utf8_lossy(&take(length)?).into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_mangled_frame_is_refused_or_within_the_limit() {
        let mut sample = Vec::new();
        write(&mut sample, "text/json", r#"["N", "S"]"#).unwrap();
        assert_eq!(read(&mut &sample[..], 10).unwrap(), r#"["N", "S"]"#);
        for frame in crate::sim::mangling::mangled(&[str::from_utf8(&sample).unwrap()], 5000) {
            assert!(
                read(&mut frame.as_bytes(), 10)
                    .ok()
                    .is_none_or(|body| body.chars().count() <= 10)
            );
        }
    }
}
