//! Goes through naga's nested statements.

use naga::{Block, Statement};

/// All of them, however deep.
pub(super) fn statements(block: &Block) -> Vec<&Statement> {
    with_nested(block.iter().collect())
}

/// These, and all within them.
pub(super) fn with_nested(mut found: Vec<&Statement>) -> Vec<&Statement> {
    let mut next = 0;
    while let Some(statement) = found.get(next) {
        found.extend(blocks(statement).into_iter().flat_map(|block| block.iter()));
        next += 1;
    }
    found
}

pub(super) fn blocks(statement: &Statement) -> Vec<&Block> {
    match statement {
        Statement::Block(block) => vec![block],
        Statement::If { accept, reject, .. } => vec![accept, reject],
        Statement::Switch { cases, .. } => cases.iter().map(|case| &case.body).collect(),
        Statement::Loop { body, continuing, .. } => vec![body, continuing],
        _ => vec![],
    }
}
