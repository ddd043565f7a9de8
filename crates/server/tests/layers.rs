//! Imports point one way: a module may name only those that `src/lib.rs` lists before it.

use std::{
    fs,
    path::{Path, PathBuf},
};

use proc_macro2::{Delimiter, TokenStream, TokenTree};

#[test]
fn no_module_names_one_that_is_listed_after_it() {
    let src = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let layers = declared_modules(&fs::read_to_string(src.join("lib.rs")).unwrap());
    assert!(layers.len() > 1, "lib.rs lists no modules");

    let mut faults = Vec::new();
    for file in rust_files(&src) {
        let path = file.strip_prefix(&src).unwrap();
        if path == Path::new("lib.rs") {
            continue;
        }
        let module = module_path(path);
        let layer = layers.iter().position(|layer| *layer == module[0]);
        let layer = layer.unwrap_or_else(|| panic!("lib.rs does not list {}", module[0]));
        // The names that lib.rs re-exports are not layers, so they are never allowed.
        let allowed = &layers[..=layer];
        for name in top_level_names(&fs::read_to_string(&file).unwrap(), module.len()) {
            if !allowed.contains(&name) {
                faults.push(format!("src/{} names crate::{name}", path.display()));
            }
        }
    }
    assert!(faults.is_empty(), "against the order in lib.rs:\n{}", faults.join("\n"));
}

#[test]
fn every_way_to_name_a_top_level_module_is_found() {
    // Each is the source of a module two levels down, such as `live::lobby`.
    let cases: [(&str, &[&str]); 9] = [
        ("use crate::cluster::Nats;", &["cluster"]),
        ("use crate::{Settings, cluster::{bus::Bus, Nats}};", &["Settings", "cluster"]),
        ("fn f() { spawn(crate::cluster::run()); }", &["cluster"]),
        ("use crate::*;", &["*"]),
        ("use super::super::cluster;", &["cluster"]),
        ("use super::{Live, super::cluster};", &["cluster"]),
        ("mod tests { use super::super::game; }", &[]),
        ("mod tests { use super::super::super::app; }", &["app"]),
        ("/// crate::app\npub(crate) const TEXT: &str = \"crate::app\";", &[]),
    ];
    for (source, expected) in cases {
        assert_eq!(top_level_names(source, 2), expected, "in {source}");
    }
}

/// The names after `mod`, in their order.
fn declared_modules(source: &str) -> Vec<String> {
    let tokens = parse(source);
    let declarations = tokens.windows(2).filter(|pair| is_word(&pair[0], "mod"));
    declarations.map(|pair| pair[1].to_string()).collect()
}

fn rust_files(folder: &Path) -> Vec<PathBuf> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder).expect("src can be read") {
        let path = entry.expect("src can be read").path();
        if path.is_dir() {
            files.extend(rust_files(&path));
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            files.push(path);
        }
    }
    files
}

/// `live/lobby/mod.rs` is `["live", "lobby"]`.
fn module_path(file: &Path) -> Vec<String> {
    let stem = file.with_extension("");
    let parts = stem.iter().map(|part| part.to_string_lossy().into_owned());
    parts.filter(|part| part != "mod").collect()
}

/// The items of the crate's root that are named in a module `depth` levels below it.
fn top_level_names(source: &str, depth: usize) -> Vec<String> {
    let mut names = Vec::new();
    find_paths(&parse(source), depth, &mut names);
    names
}

fn find_paths(tokens: &[TokenTree], depth: usize, names: &mut Vec<String>) {
    for (index, token) in tokens.iter().enumerate() {
        if let Some(rest) = after_segment(&tokens[index..], "crate") {
            follow_path(rest, 0, names);
        } else if let Some(rest) = after_segment(&tokens[index..], "super") {
            follow_path(rest, depth - 1, names);
        } else if let TokenTree::Group(group) = token {
            let is_inline_module = index >= 2 && is_word(&tokens[index - 2], "mod");
            let depth = if is_inline_module { depth + 1 } else { depth };
            find_paths(&Vec::from_iter(group.stream()), depth, names);
        }
    }
}

/// `rest` is what is left of a path that has led to a module `depth` levels below the root.
fn follow_path(rest: &[TokenTree], depth: usize, names: &mut Vec<String>) {
    if let Some(rest) = after_segment(rest, "super") {
        return follow_path(rest, depth - 1, names);
    }
    match rest.first() {
        Some(TokenTree::Group(group)) if group.delimiter() == Delimiter::Brace => {
            let tokens = Vec::from_iter(group.stream());
            for branch in tokens.split(|token| is_punctuation(token, ',')) {
                follow_path(branch, depth, names);
            }
        }
        Some(name) if depth == 0 => names.push(name.to_string()),
        _ => {}
    }
}

/// What follows, if the tokens start with `word::`.
fn after_segment<'a>(tokens: &'a [TokenTree], word: &str) -> Option<&'a [TokenTree]> {
    let [first, colon, second_colon, rest @ ..] = tokens else { return None };
    let is_path = is_punctuation(colon, ':') && is_punctuation(second_colon, ':');
    (is_word(first, word) && is_path).then_some(rest)
}

fn is_word(token: &TokenTree, word: &str) -> bool {
    matches!(token, TokenTree::Ident(ident) if ident == word)
}

fn is_punctuation(token: &TokenTree, character: char) -> bool {
    matches!(token, TokenTree::Punct(punct) if punct.as_char() == character)
}

fn parse(source: &str) -> Vec<TokenTree> {
    Vec::from_iter(source.parse::<TokenStream>().expect("the source is Rust"))
}
