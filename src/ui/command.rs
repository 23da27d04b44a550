//! Every button's label, icon and shortcut, in one place.

use super::Desk;
use crate::text::{Language, Phrase};
use crate::view::art::Sprite;
use egui::{Context, Key, KeyboardShortcut, Modifiers};

macro_rules! commands {
    ($($name:ident: $english:literal, $german:literal, $icon:ident, $modifiers:expr, $key:ident;)+) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum Command { $($name),+ }

        impl Command {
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
const CTRL: Modifiers = Modifiers::COMMAND;
const CTRL_SHIFT: Modifiers = CTRL.plus(Modifiers::SHIFT);

commands! {
    PlayPause: "Play or pause", "Abspielen oder anhalten", Play, BARE, Space;
    Step: "One tick on", "Ein Takt vor", Step, BARE, ArrowRight;
    StepBack: "One tick back", "Ein Takt zurück", Back, BARE, ArrowLeft;
    Faster: "Faster", "Schneller", Play, BARE, ArrowUp;
    Slower: "Slower", "Langsamer", Play, BARE, ArrowDown;
    Restart: "Restart", "Neustart", Restart, BARE, R;
    NewSeed: "New seed", "Neuer Startwert", NewSeed, BARE, N;
    StartHere: "Make this the start", "Dies als Anfang nehmen", Restart, CTRL, Home;
    Undo: "Undo", "Rückgängig", Undo, CTRL, Z;
    Redo: "Redo", "Wiederholen", Redo, CTRL_SHIFT, Z;
    Fit: "Fit the world", "Welt einpassen", Fit, BARE, F;
    Follow: "Follow with the camera", "Mit der Kamera folgen", Follow, BARE, C;
    Select: "Select and drag", "Auswählen und ziehen", Pointer, BARE, V;
    Paint: "Next brush", "Nächster Pinsel", Pointer, BARE, B;
    Erase: "Erase", "Radieren", Eraser, BARE, E;
    Turn: "Turn", "Drehen", Turn, BARE, T;
    Gallery: "Gallery", "Galerie", Gallery, BARE, G;
    Open: "Open…", "Öffnen…", Open, CTRL, O;
    SaveScene: "Save scene…", "Szene speichern…", Save, CTRL, S;
    SaveRun: "Save run…", "Lauf speichern…", Save, CTRL_SHIFT, S;
    Record: "Record", "Aufnehmen", Record, CTRL, R;
    Film: "Video settings and export", "Video einstellen und exportieren", Export, CTRL, E;
    Present: "Presentation mode", "Präsentationsmodus", Present, BARE, F11;
    Settings: "Settings", "Einstellungen", Settings, CTRL, Comma;
    Shortcuts: "Shortcuts", "Tastenkürzel", Keyboard, BARE, F1;
    Study: "Study", "Untersuchen", Play, CTRL, U;
    Editor: "Show or hide the code", "Code zeigen oder verbergen", Code, BARE, F4;
    RunProgram: "Run from the start", "Von vorn ausführen", Play, BARE, F5;
    Check: "Check", "Prüfen", Play, BARE, F6;
    DebugInto: "Next statement", "Nächste Anweisung", StepInto, BARE, F7;
    DebugOver: "Next statement, over calls", "Nächste Anweisung, über Aufrufe", StepOver, BARE, F8;
    DebugBack: "Previous statement", "Vorige Anweisung", StepBack, BARE, F9;
    Dismiss: "Close or deselect", "Schließen oder abwählen", Close, BARE, Escape;
}

impl Command {
    pub fn keys(self, context: &Context, language: Language) -> String {
        let keys = context.format_shortcut(&self.shortcut());
        let german = [
            ("Ctrl", "Strg"),
            ("Shift", "Umschalt"),
            ("Space", "Leertaste"),
            ("Home", "Pos1"),
            ("Comma", "Komma"),
            ("Left", "Pfeil links"),
            ("Right", "Pfeil rechts"),
            ("Up", "Pfeil hoch"),
            ("Down", "Pfeil runter"),
        ];
        german.into_iter().fold(keys, |keys, (english, german)| keys.replace(english, language.pick(english, german)))
    }

    /// Whether it makes sense while the gallery hides the world.
    pub fn works_in_gallery(self) -> bool {
        matches!(self, Self::Gallery | Self::Open | Self::Settings | Self::Shortcuts | Self::Dismiss | Self::Record)
    }
}

pub(super) fn read_shortcuts(context: &Context, desk: &mut Desk, world: &bevy::prelude::World) {
    if desk.picker.is_open() || egui::Popup::is_any_open(context) {
        return;
    }
    let is_typing = context.egui_wants_keyboard_input();
    let may_steer = !is_typing && !desk.in_gallery && context.input(|input| input.modifiers.is_none());
    for action in crate::sim::rules(world).actions().iter().filter(|_| may_steer) {
        if action
            .key
            .and_then(Key::from_name)
            .is_some_and(|key| context.input_mut(|input| input.consume_key(BARE, key)))
        {
            desk.act(action, None);
        }
    }
    let mut commands = Command::ALL.to_vec();
    // A shortcut also matches with Shift held, so those that need Shift are asked first.
    commands.sort_by_key(|command| !command.shortcut().modifiers.shift);
    let shortcuts = commands.into_iter().map(|command| (command, command.shortcut()));
    for (command, shortcut) in shortcuts.chain([(Command::Redo, KeyboardShortcut::new(CTRL, Key::Y))]) {
        // While the user types, only keys that mean nothing to a text field count.
        let is_free = !is_typing
            || (Key::F1..=Key::F12).contains(&shortcut.logical_key)
            || matches!(command, Command::SaveScene | Command::SaveRun | Command::Open);
        if is_free
            && context.input_mut(|input| input.consume_shortcut(&shortcut))
            && (!desk.in_gallery || command.works_in_gallery())
        {
            desk.command(command);
        }
    }
}
