use assert_cmd::cargo::CommandCargoExt;
use serde_json::Value;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Output, Stdio};
use std::time::{Duration, Instant};

pub fn project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// A scratch folder in which commands run.
pub struct Folder(tempfile::TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.path(name)).unwrap()
    }

    /// Copies a file in, so that a command line needs no path that might have spaces.
    pub fn take(&self, file: &Path) {
        std::fs::write(
            self.0.path().join(file.file_name().unwrap()),
            std::fs::read(file).unwrap(),
        )
        .unwrap();
    }

    /// `line` is split at spaces, and `gridarium` is the built program.
    pub fn command(&self, line: &str) -> Command {
        let mut words = line.split_whitespace();
        let mut command = match words.next().unwrap() {
            "gridarium" => Command::cargo_bin("gridarium").unwrap(),
            other => Command::new(other),
        };
        command
            .args(words)
            .current_dir(self.0.path())
            .env_remove("DISPLAY")
            .env_remove("WAYLAND_DISPLAY")
            .env_remove("DBUS_SESSION_BUS_ADDRESS")
            .env("HOME", self.0.path());
        command
            .env_remove("XDG_CONFIG_HOME")
            .env_remove("XDG_DATA_HOME")
            .env("LC_ALL", "C")
            .env_remove("LANGUAGE");
        command
    }

    pub fn output(&self, line: &str) -> Output {
        self.command(line)
            .output()
            .unwrap_or_else(|error| panic!("{line}: {error}"))
    }

    pub fn bytes(&self, line: &str) -> Vec<u8> {
        let output = self.output(line);
        assert!(
            output.status.success(),
            "{line}: {}",
            String::from_utf8_lossy(&output.stderr)
        );
        output.stdout
    }

    pub fn text(&self, line: &str) -> String {
        String::from_utf8(self.bytes(line)).unwrap()
    }

    /// The summary of a run, without the time it took.
    pub fn summary(&self, arguments: &str) -> Value {
        let mut summary: Value =
            serde_json::from_str(&self.text(&format!("gridarium run {arguments} --json"))).unwrap();
        assert!(summary["seconds"].take().is_f64());
        summary
    }

    pub fn trace(&self, arguments: &str) -> Vec<Value> {
        self.text(&format!("gridarium run {arguments} --trace trace.jsonl"));
        String::from_utf8(self.read("trace.jsonl"))
            .unwrap()
            .lines()
            .map(|line| serde_json::from_str(line).unwrap())
            .collect()
    }

    /// Every frame of a picture or video, as RGB bytes.
    pub fn decode(&self, name: &str, width: usize, height: usize) -> Vec<Vec<u8>> {
        let exact = "-sws_flags accurate_rnd+full_chroma_int+bilinear -fps_mode passthrough";
        let bytes = self.bytes(&format!(
            "ffmpeg -v error -xerror -i {name} {exact} -f rawvideo -pix_fmt rgb24 -"
        ));
        bytes.chunks(3 * width * height).map(Vec::from).collect()
    }

    /// The first line with "result: " that a page logs.
    pub fn result_in_chromium(&self, page: &str) -> String {
        let is_root = self.text("id -u").trim() == "0";
        let mut browser = self.command(
        "chromium --headless --disable-gpu --disable-quic --no-first-run --disable-background-networking \
        --disable-component-update --disable-sync --user-data-dir=profile --enable-logging=stderr \
        --autoplay-policy=no-user-gesture-required --remote-debugging-port=0",
    );
        browser
            .args(is_root.then_some("--no-sandbox"))
            .arg(page)
            .stderr(Stdio::piped());
        let mut browser = Running(browser.spawn().unwrap());
        let mut log = BufReader::new(browser.0.stderr.take().unwrap())
            .lines()
            .map(Result::unwrap);
        let result = log.find(|line| line.contains("result: ")).unwrap();
        browser.interrupt();
        result
    }

    pub fn probe(&self, name: &str) -> Value {
        let report = self.text(&format!(
            "ffprobe -v error -count_frames -show_streams -of json {name}"
        ));
        serde_json::from_str::<Value>(&report).unwrap()["streams"][0].clone()
    }
}

/// The mean difference of two pictures' bytes.
pub fn difference(a: &[u8], b: &[u8]) -> f64 {
    assert_eq!(a.len(), b.len());
    a.iter()
        .zip(b)
        .map(|(a, b)| f64::from(a.abs_diff(*b)))
        .sum::<f64>()
        / a.len() as f64
}

/// Waits for something that another process does. The limit only keeps a broken test from hanging.
pub fn eventually<T>(what: &str, mut check: impl FnMut() -> Option<T>) -> T {
    let started = Instant::now();
    loop {
        if let Some(found) = check() {
            return found;
        }
        assert!(
            started.elapsed() < Duration::from_secs(90),
            "never happened: {what}"
        );
        std::thread::sleep(Duration::from_millis(50));
    }
}

/// A process that does not outlive its test.
pub struct Running(pub Child);

impl Running {
    pub fn interrupt(&mut self) -> std::process::ExitStatus {
        assert!(
            Command::new("kill")
                .args(["-INT", &self.0.id().to_string()])
                .status()
                .unwrap()
                .success()
        );
        eventually("the process ends", || self.0.try_wait().unwrap())
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        self.0.kill().ok();
        self.0.wait().ok();
    }
}

pub fn copy_tree(from: &Path, to: &Path) {
    std::fs::create_dir_all(to).unwrap();
    for entry in from.read_dir().unwrap().map(Result::unwrap) {
        match entry.path().is_dir() {
            true => copy_tree(&entry.path(), &to.join(entry.file_name())),
            false => std::fs::write(
                to.join(entry.file_name()),
                std::fs::read(entry.path()).unwrap(),
            )
            .unwrap(),
        }
    }
}
