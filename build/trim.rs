//! Takes out of the page bundle what the compiler cannot know to be of no use.

use std::{collections::HashSet, ops::Range};

use wasm_encoder::{CustomSection, Encode, Module, RawSection};
use wasmparser::{KnownCustom, Name, Parser, Payload, RelocSectionReader, TypeRef};

use crate::Outcome;

/// Every type of view keeps a pointer to a second way of hydrating, which only `hydrate_lazy`
/// calls. We never do, and it is a tenth of the code.
fn is_dead(function: &str) -> bool {
    function.contains("8into_any13hydrate_async") && !function.contains("drop_in_place")
}

/// Makes traps of the dead functions, and forgets what they referred to. The split then leaves out
/// all that nothing else needs.
pub fn without_dead_code(linked: &[u8]) -> Outcome<Vec<u8>> {
    let (dead, mut module) = (dead_bodies(linked)?, Module::new());
    for payload in Parser::new(0).parse_all(linked) {
        let payload = payload?;
        let Some((id, range)) = payload.as_section() else { continue };
        let mut data = linked[range.start as usize..range.end as usize].to_vec();
        match payload {
            // Zeros read as no locals and then `unreachable`. The last byte, `end`, stays.
            Payload::CodeSectionStart { .. } => {
                dead.iter().for_each(|body| data[body.start..body.end - 1].fill(0));
            }
            Payload::CustomSection(section) if section.name() == "reloc.CODE" => {
                let KnownCustom::Reloc(references) = section.as_known() else { continue };
                let data = references_outside(&dead, &references, linked)?.into();
                module.section(&CustomSection { name: section.name().into(), data });
                continue;
            }
            _ => {}
        }
        module.section(&RawSection { id, data: &data });
    }
    Ok(module.finish())
}

/// The functions' names are a quarter of a module.
pub fn without_names(wasm: &[u8]) -> Outcome<Vec<u8>> {
    let mut module = Module::new();
    for payload in Parser::new(0).parse_all(wasm) {
        if let Some((id @ 1.., range)) = payload?.as_section() {
            module
                .section(&RawSection { id, data: &wasm[range.start as usize..range.end as usize] });
        }
    }
    Ok(module.finish())
}

/// Where they are in the code section, in order.
fn dead_bodies(wasm: &[u8]) -> Outcome<Vec<Range<usize>>> {
    let (mut imported, mut code_start) = (0, 0);
    let (mut bodies, mut dead) = (Vec::new(), HashSet::new());
    for payload in Parser::new(0).parse_all(wasm) {
        match payload? {
            Payload::ImportSection(imports) => {
                for import in imports.into_imports() {
                    imported += u32::from(matches!(import?.ty, TypeRef::Func(_)));
                }
            }
            Payload::CodeSectionStart { range, .. } => code_start = range.start,
            Payload::CodeSectionEntry(body) => {
                let Range { start, end } = body.range();
                bodies.push((start - code_start) as usize..(end - code_start) as usize);
            }
            Payload::CustomSection(section) => {
                let KnownCustom::Name(tables) = section.as_known() else { continue };
                for table in tables {
                    let Name::Function(functions) = table? else { continue };
                    for function in functions {
                        let function = function?;
                        dead.extend(is_dead(function.name).then_some(function.index));
                    }
                }
            }
            _ => {}
        }
    }
    let numbered = (imported..).zip(bodies);
    Ok(numbered.filter_map(|(index, body)| dead.contains(&index).then_some(body)).collect())
}

/// The contents of a relocation section, less the entries that lie in `dead`.
fn references_outside(
    dead: &[Range<usize>],
    references: &RelocSectionReader,
    wasm: &[u8],
) -> Outcome<Vec<u8>> {
    let entries = references.entries().into_iter_with_offsets().collect::<Result<Vec<_>, _>>()?;
    let ends = entries.iter().skip(1).map(|(start, _)| *start).chain([references.range().end]);
    let kept = entries.iter().zip(ends).filter_map(|((start, entry), end)| {
        let place = entry.offset as usize;
        let next_dead = dead.get(dead.partition_point(|body| body.end <= place));
        next_dead
            .is_none_or(|body| place < body.start)
            .then(|| &wasm[*start as usize..end as usize])
    });
    let (kept, mut section) = (kept.collect::<Vec<_>>(), Vec::new());
    references.section_index().encode(&mut section);
    kept.len().encode(&mut section);
    section.extend(kept.concat());
    Ok(section)
}
