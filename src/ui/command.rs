//! Every button's label, icon and shortcut, in one place.

use crate::text::{Language, Phrase};
use crate::view::art::Sprite;
use bevy::prelude::*;
use egui::{Context, Key, KeyboardShortcut, Modifiers};

macro_rules! commands {
    ($($name:ident: $english:literal, $german:literal, $icon:ident, $modifiers:expr, $key:ident;)+) => {
        #[derive(Message, Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum UiCommand { $($name),+ }

        impl UiCommand {
            pub const ALL: &[Self] = &[$(Self::$name),+];

            pub fn label(self) -> Phrase {
                match self { $(Self::$name => Phrase($english, $german)),+ }
            }

            pub fn icon(self) -> Sprite {
                match self { $(Self::$name => Sprite::$icon),+ }
            }

            pub fn shortcut(self) -> KeyboardShortcut {
                match self { $(Self::$name => KeyboardShortcut::new($modifiers, Key::$key)),+ }
            }
        }
    };
}

const BARE: Modifiers = Modifiers::NONE;
const SHIFT: Modifiers = Modifiers::SHIFT;
const CTRL: Modifiers = Modifiers::COMMAND;
const CTRL_SHIFT: Modifiers = CTRL.plus(Modifiers::SHIFT);

commands! {
    PlayPause: "Play or pause", "Abspielen oder anhalten", PLAY, BARE, Space;
    Step: "One tick on", "Ein Takt vor", STEP, BARE, ArrowRight;
    StepBack: "One tick back", "Ein Takt zurück", BACK, BARE, ArrowLeft;
    Faster: "Faster", "Schneller", PLAY, BARE, ArrowUp;
    Slower: "Slower", "Langsamer", PLAY, BARE, ArrowDown;
    Restart: "Restart", "Neustart", RESTART, BARE, R;
    NewSeed: "New seed", "Neuer Startwert", NEW_SEED, BARE, N;
    KeepGoing: "Keep going with the next seed", "Mit dem nächsten Startwert weiterlaufen", REPEAT, BARE, L;
    StartHere: "Make this the start", "Dies als Anfang nehmen", RESTART, CTRL, Home;
    Undo: "Undo", "Rückgängig", UNDO, CTRL, Z;
    Redo: "Redo", "Wiederholen", REDO, CTRL_SHIFT, Z;
    Fit: "Fit the world", "Welt einpassen", FIT, BARE, F;
    Follow: "Follow with the camera", "Mit der Kamera folgen", FOLLOW, BARE, C;
    Ride: "Ride along", "Mitfahren", RIDE, SHIFT, C;
    SwitchView: "Diorama or flat map", "Diorama oder flache Karte", DIORAMA, BARE, M;
    Scores: "Show or hide scores and chart", "Zahlen und Diagramm zeigen oder verbergen", SCORES, BARE, H;
    Select: "Select and drag", "Auswählen und ziehen", POINTER, BARE, V;
    Paint: "Next brush", "Nächster Pinsel", POINTER, BARE, B;
    Erase: "Erase", "Radieren", ERASER, BARE, E;
    Turn: "Turn", "Drehen", TURN, BARE, T;
    Gallery: "Gallery", "Galerie", GALLERY, BARE, G;
    Open: "Open…", "Öffnen…", OPEN, CTRL, O;
    Save: "Save", "Speichern", SAVE, CTRL, S;
    SaveAs: "Save as…", "Speichern unter…", SAVE, CTRL_SHIFT, S;
    Record: "Record", "Aufnehmen", RECORD, CTRL, R;
    PauseTake: "Pause or resume the take", "Aufnahme anhalten oder fortsetzen", PAUSE, CTRL_SHIFT, R;
    Direct: "Direct it for me", "Regie für mich", STRIP, SHIFT, F2;
    Voice: "Speak", "Einsprechen", RECORD, CTRL, M;
    Preview: "Preview the video's frame", "Vorschau des Videobilds", FIT, BARE, P;
    Strip: "Film strip", "Filmstreifen", STRIP, BARE, F2;
    MarkIn: "Begin the film at the playhead", "Film an der Abspielposition beginnen", STRIP, BARE, I;
    MarkOut: "End the film at the playhead", "Film an der Abspielposition beenden", STRIP, BARE, O;
    DeleteCue: "Delete from the strip", "Aus dem Streifen löschen", CLOSE, BARE, Delete;
    CopyPicture: "Copy the picture", "Bild kopieren", CAMERA, BARE, F12;
    SavePicture: "Save the picture", "Bild speichern", CAMERA, SHIFT, F12;
    CopyWorksheet: "Copy the world on white", "Welt auf Weiß kopieren", CAMERA, CTRL, F12;
    SaveWorksheet: "Save the world on white", "Welt auf Weiß speichern", CAMERA, CTRL_SHIFT, F12;
    Film: "Video settings and export", "Video einstellen und exportieren", EXPORT, CTRL, E;
    Present: "Presentation mode", "Präsentationsmodus", PRESENT, BARE, F11;
    TalkOn: "On to the next stop", "Weiter zum nächsten Stopp", STEP, BARE, PageDown;
    TalkBack: "Back to the previous stop", "Zurück zum vorigen Stopp", BACK, BARE, PageUp;
    NextScene: "Next scene", "Nächste Szene", STEP, CTRL, PageDown;
    PreviousScene: "Previous scene", "Vorige Szene", BACK, CTRL, PageUp;
    Settings: "Settings", "Einstellungen", SETTINGS, CTRL, Comma;
    Shortcuts: "Shortcuts", "Tastenkürzel", KEYBOARD, BARE, F1;
    Study: "Study", "Untersuchen", PLAY, CTRL, U;
    Parameters: "Show or hide the parameters", "Parameter zeigen oder verbergen", SLIDERS, BARE, F3;
    Editor: "Show or hide the code", "Code zeigen oder verbergen", CODE, BARE, F4;
    RunProgram: "Run from the start", "Von vorn ausführen", PLAY, BARE, F5;
    Check: "Check", "Prüfen", PLAY, BARE, F6;
    DebugInto: "Next statement", "Nächste Anweisung", STEP_INTO, BARE, F7;
    DebugOver: "Next statement, over calls", "Nächste Anweisung, über Aufrufe", STEP_OVER, BARE, F8;
    DebugBack: "Previous statement", "Vorige Anweisung", STEP_BACK, BARE, F9;
    Dismiss: "Close or deselect", "Schließen oder abwählen", CLOSE, BARE, Escape;
}

impl UiCommand {
    /// Those that a narrow top bar has in a menu.
    pub const FOLDED: [Self; 11] = [
        Self::Undo,
        Self::Redo,
        Self::Study,
        Self::Film,
        Self::Present,
        Self::Shortcuts,
        Self::Settings,
        Self::CopyPicture,
        Self::SavePicture,
        Self::CopyWorksheet,
        Self::SaveWorksheet,
    ];

    pub fn keys(self, context: &Context, language: Language) -> String {
        let keys = context.format_shortcut(&self.shortcut());
        let german = [
            ("Ctrl", "Strg"),
            ("Shift", "Umschalt"),
            ("Space", "Leertaste"),
            ("Home", "Pos1"),
            ("Escape", "Esc"),
            ("Delete", "Entf"),
            ("Comma", "Komma"),
            ("PageDown", "Bild ab"),
            ("PageUp", "Bild auf"),
            ("Left", "Pfeil links"),
            ("Right", "Pfeil rechts"),
            ("Up", "Pfeil hoch"),
            ("Down", "Pfeil runter"),
        ];
        german.into_iter().fold(keys, |keys, (english, german)| {
            keys.replace(english, language.pick(english, german))
        })
    }

    /// Whether it makes sense while the gallery hides the world.
    pub fn works_in_gallery(self) -> bool {
        matches!(
            self,
            Self::Gallery
                | Self::Open
                | Self::Settings
                | Self::Shortcuts
                | Self::Dismiss
                | Self::Record
                | Self::PauseTake
        )
    }
}
