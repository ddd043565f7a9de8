//! Takes out of a module of the page bundle what the compiler cannot know to be dead.

use std::collections::HashSet;

use wasm_encoder::{CodeSection, Module, RawSection};
use wasmparser::{KnownCustom, Name, Parser, Payload, TypeRef};

use crate::Outcome;

/// Every type of view keeps a pointer to a second way of hydrating, which only `hydrate_lazy`
/// calls. We never do, and it is a tenth of the code.
fn is_dead(function: &str) -> bool {
    function.contains("8into_any13hydrate_async") && !function.contains("drop_in_place")
}

/// No locals, `unreachable`, `end`.
const TRAP: &[u8] = &[0x00, 0x00, 0x0b];

/// `keeps_names` is for readable stack traces.
pub fn trimmed(wasm: &[u8], keeps_names: bool) -> Outcome<Vec<u8>> {
    let dead = dead_functions(wasm)?;
    let (mut module, mut code) = (Module::new(), CodeSection::new());
    let (mut imported, mut defined) = (0, 0);
    for payload in Parser::new(0).parse_all(wasm) {
        let payload = payload?;
        match &payload {
            Payload::ImportSection(imports) => {
                for import in imports.clone().into_imports() {
                    imported += u32::from(matches!(import?.ty, TypeRef::Func(_)));
                }
            }
            Payload::CodeSectionStart { count, .. } => {
                defined = *count;
                continue;
            }
            Payload::CodeSectionEntry(body) => {
                code.raw(if dead.contains(&(imported + code.len())) {
                    TRAP
                } else {
                    body.as_bytes()
                });
                if code.len() == defined {
                    module.section(&code);
                }
            }
            Payload::CustomSection(_) if !keeps_names => continue,
            _ => {}
        }
        if let Some((id, range)) = payload.as_section() {
            module
                .section(&RawSection { id, data: &wasm[range.start as usize..range.end as usize] });
        }
    }
    Ok(module.finish())
}

fn dead_functions(wasm: &[u8]) -> Outcome<HashSet<u32>> {
    let mut dead = HashSet::new();
    for payload in Parser::new(0).parse_all(wasm) {
        let Payload::CustomSection(section) = payload? else { continue };
        let KnownCustom::Name(tables) = section.as_known() else { continue };
        for table in tables {
            let Name::Function(functions) = table? else { continue };
            for function in functions {
                let function = function?;
                dead.extend(is_dead(function.name).then_some(function.index));
            }
        }
    }
    Ok(dead)
}
