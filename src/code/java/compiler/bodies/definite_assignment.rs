//! Finds variables that are read where they may have no value yet (JLS 16).

use crate::code::java::Fault;
use crate::code::java::syntax::Node;
use crate::text::{Text, text};

/// A bit for each variable in scope that was declared without a value. Code that cannot be reached
/// has none set, so joining two ways is a union.
#[derive(Clone, Copy, Default)]
struct State {
    unassigned: u64,
    assigned: u64,
}

impl std::ops::BitOr for State {
    type Output = Self;
    fn bitor(self, other: Self) -> Self {
        Self {
            unassigned: self.unassigned | other.unassigned,
            assigned: self.assigned | other.assigned,
        }
    }
}

const UNREACHED: State = State {
    unassigned: 0,
    assigned: 0,
};

/// A statement that jumps lead to, with the states in which they do.
struct Target<'a> {
    node: Node<'a>,
    breaks: State,
    continues: State,
}

#[derive(Default)]
struct Flow<'a> {
    /// Each with whether it is final.
    variables: Vec<(&'a str, bool)>,
    targets: Vec<Target<'a>>,
    findings: Vec<(Node<'a>, Text)>,
}

pub fn check(body: Node) -> Result<(), Fault> {
    let mut flow = Flow::default();
    let is_library = body.line() == 0;
    if !is_library {
        flow.walk(body, UNREACHED);
    }
    match flow.findings.into_iter().next() {
        Some((node, reason)) => Err(node.fault(reason)),
        None => Ok(()),
    }
}

fn is_loop(node: Node) -> bool {
    matches!(
        node.kind(),
        "while_statement" | "do_statement" | "for_statement" | "enhanced_for_statement"
    )
}

impl<'a> Flow<'a> {
    fn bit(&self, name: Node) -> u64 {
        self.variables
            .iter()
            .rposition(|(known, _)| *known == name.text())
            .map_or(0, |index| 1 << index)
    }

    fn each(&mut self, nodes: impl IntoIterator<Item = Node<'a>>, state: State) -> State {
        nodes
            .into_iter()
            .fold(state, |state, node| self.walk(node, state))
    }

    fn scoped(&mut self, work: impl FnOnce(&mut Self) -> State) -> State {
        let outer = self.variables.len();
        let state = work(self);
        self.variables.truncate(outer);
        state
    }

    /// The state after a statement or an expression.
    fn walk(&mut self, node: Node<'a>, mut state: State) -> State {
        match node.kind() {
            "identifier" => {
                let bit = self.bit(node);
                if state.unassigned & bit != 0 {
                    self.findings.push((
                        node,
                        text!(
                            "`{}` may have no value yet.",
                            "`{}` hat hier vielleicht noch keinen Wert.",
                            node.text()
                        ),
                    ));
                }
                State {
                    unassigned: state.unassigned & !bit,
                    ..state
                }
            }
            "local_variable_declaration" => {
                for declarator in node.parts("declarator") {
                    match (declarator.child("name"), declarator.child("value")) {
                        (Some(name), None) if self.variables.len() < 64 => {
                            self.variables
                                .push((name.text(), node.has_modifier("final")));
                            state = State {
                                unassigned: state.unassigned | self.bit(name),
                                assigned: state.assigned & !self.bit(name),
                            };
                        }
                        (_, value) => state = self.each(value, state),
                    }
                }
                state
            }
            "assignment_expression" => self.assignment(node, state),
            "binary_expression" | "unary_expression" | "ternary_expression" => {
                let (yes, no) = self.condition(node, state);
                yes | no
            }
            "method_invocation" => self.each(
                node.child("object")
                    .into_iter()
                    .chain(node.child("arguments")),
                state,
            ),
            "field_access" => self.each(node.child("object"), state),
            "block" | "constructor_body" => self.scoped(|flow| flow.each(node.children(), state)),
            "if_statement" => {
                let (yes, no) = node
                    .child("condition")
                    .map_or((state, state), |condition| self.condition(condition, state));
                self.each(node.child("consequence"), yes) | self.each(node.child("alternative"), no)
            }
            "labeled_statement" => self.as_target(node, |flow| {
                flow.each(node.children().into_iter().skip(1), state)
            }),
            "switch_expression" => {
                self.as_target(node, |flow| flow.scoped(|flow| flow.switch(node, state)))
            }
            "try_statement" | "try_with_resources_statement" => self.attempt(node, state),
            "break_statement" | "continue_statement" | "yield_statement" => self.jump(node, state),
            "return_statement" | "throw_statement" => {
                self.each(node.children(), state);
                UNREACHED
            }
            "lambda_expression" => {
                self.each(node.child("body"), state);
                state
            }
            "class_body" | "method_reference" | "switch_label" | "modifiers" => state,
            _ if is_loop(node) => self.as_target(node, |flow| {
                flow.scoped(|flow| flow.repetition(node, state))
            }),
            _ => self.each(node.children(), state),
        }
    }

    fn assignment(&mut self, node: Node<'a>, state: State) -> State {
        let is_plain = node
            .child("operator")
            .is_some_and(|operator| operator.text() == "=");
        let Some(left) = node
            .child("left")
            .filter(|left| is_plain && left.kind() == "identifier")
        else {
            return self.each(node.children(), state);
        };
        let state = self.each(node.child("right"), state);
        let bit = self.bit(left);
        if state.assigned & bit != 0 && self.variables[bit.trailing_zeros() as usize].1 {
            self.findings.push((
                left,
                text!(
                    "`{}` is final, and may have its value already.",
                    "`{}` ist final und hat vielleicht schon seinen Wert.",
                    left.text()
                ),
            ));
        }
        State {
            unassigned: state.unassigned & !bit,
            assigned: state.assigned | bit,
        }
    }

    /// The states in which it is true, and false.
    fn condition(&mut self, node: Node<'a>, state: State) -> (State, State) {
        let parts = node.children();
        match (
            node.kind(),
            node.child("operator").map(|operator| operator.text()),
            &parts[..],
        ) {
            ("true", ..) => (state, UNREACHED),
            ("false", ..) => (UNREACHED, state),
            ("parenthesized_expression", _, [inner]) => self.condition(*inner, state),
            (_, Some("!"), [inner]) => {
                let (yes, no) = self.condition(*inner, state);
                (no, yes)
            }
            (_, Some("&&"), [left, right]) => {
                let (yes, no) = self.condition(*left, state);
                let (yes, later_no) = self.condition(*right, yes);
                (yes, no | later_no)
            }
            (_, Some("||"), [left, right]) => {
                let (yes, no) = self.condition(*left, state);
                let (later_yes, no) = self.condition(*right, no);
                (yes | later_yes, no)
            }
            ("ternary_expression", _, [test, a, b]) => {
                let (yes, no) = self.condition(*test, state);
                let after = self.walk(*a, yes) | self.walk(*b, no);
                (after, after)
            }
            ("binary_expression" | "unary_expression" | "ternary_expression", ..) => {
                let after = self.each(parts, state);
                (after, after)
            }
            _ => {
                let after = self.walk(node, state);
                (after, after)
            }
        }
    }

    fn as_target(&mut self, node: Node<'a>, work: impl FnOnce(&mut Self) -> State) -> State {
        self.targets.push(Target {
            node,
            breaks: UNREACHED,
            continues: UNREACHED,
        });
        let state = work(self);
        self.targets
            .pop()
            .map_or(state, |target| state | target.breaks)
    }

    fn jump(&mut self, node: Node<'a>, state: State) -> State {
        let is_yield = node.kind() == "yield_statement";
        let is_continue = node.kind() == "continue_statement";
        let state = if is_yield {
            self.each(node.children(), state)
        } else {
            state
        };
        let label = node
            .children()
            .first()
            .map(Node::text)
            .filter(|_| !is_yield);
        let found = self.targets.iter().rposition(|target| match label {
            Some(label) => {
                target.node.kind() == "labeled_statement"
                    && target.node.first().is_ok_and(|first| first.text() == label)
            }
            None if is_yield => {
                target.node.kind() == "switch_expression" && !target.node.is_statement()
            }
            None => {
                is_loop(target.node) || (!is_continue && target.node.kind() == "switch_expression")
            }
        });
        match found.and_then(|found| {
            self.targets
                .get_mut(found + usize::from(is_continue && label.is_some()))
        }) {
            Some(target) if is_continue => target.continues = target.continues | state,
            Some(target) => target.breaks = target.breaks | state,
            None => {}
        }
        UNREACHED
    }

    fn repetition(&mut self, node: Node<'a>, state: State) -> State {
        let mut state = self.each(
            node.parts("init").into_iter().chain(node.child("value")),
            state,
        );
        let before = state;
        let run_body = |flow: &mut Self, state| {
            flow.each(node.child("body"), state)
                | flow
                    .targets
                    .last()
                    .map_or(UNREACHED, |target| target.continues)
        };
        if node.kind() == "do_statement" {
            state = run_body(self, state);
        }
        let (yes, no) = match node.child("condition") {
            Some(condition) => self.condition(condition, state),
            None if node.child("value").is_some() => (state, state),
            None => (state, UNREACHED),
        };
        let mut again = yes;
        if node.kind() != "do_statement" {
            let after = run_body(self, yes);
            again = self.each(node.parts("update"), after);
        }
        self.check_repeated(node, again.assigned & !before.assigned);
        no
    }

    /// `assigned` has the variables that got their value in a round which another may follow.
    fn check_repeated(&mut self, repetition: Node<'a>, assigned: u64) {
        let mut variables = self.variables.iter().enumerate();
        let found =
            variables.find(|(index, (_, is_final))| *is_final && assigned & 1 << index != 0);
        if let Some((_, (name, _))) = found {
            self.findings.push((
                repetition,
                text!(
                    "`{name}` is final, and this loop may give it a value twice.",
                    "`{name}` ist final, und diese Schleife gibt ihm vielleicht zweimal einen Wert."
                ),
            ));
        }
    }

    fn switch(&mut self, node: Node<'a>, state: State) -> State {
        let entry = self.each(node.child("condition"), state);
        let mut ends = UNREACHED;
        let mut falling = UNREACHED;
        let mut has_default = !node.is_statement();
        for group in node.child("body").iter().flat_map(Node::children) {
            has_default |= group
                .children()
                .iter()
                .any(|label| label.kind() == "switch_label" && label.children().is_empty());
            falling = self.each(group.children(), entry | falling);
            if group.kind() == "switch_rule" {
                ends = ends | std::mem::take(&mut falling);
            }
        }
        ends | falling | if has_default { UNREACHED } else { entry }
    }

    fn attempt(&mut self, node: Node<'a>, before: State) -> State {
        let mut after = self.each(
            node.child("resources")
                .into_iter()
                .chain(node.child("body")),
            before,
        );
        for clause in node
            .children()
            .into_iter()
            .filter(|child| child.kind() == "catch_clause")
        {
            after = after | self.each(clause.child("body"), before);
        }
        let cleaned = self.each(node.of_kind("finally_clause"), before);
        State {
            unassigned: after.unassigned & cleaned.unassigned,
            assigned: after.assigned | (cleaned.assigned & !before.assigned),
        }
    }
}
