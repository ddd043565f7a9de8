//! The files that the build embedded, in a folder whose name changes when any of them does. They
//! can then refer to one another by their plain names.

use std::sync::LazyLock;

use axum::{
    extract::Path,
    http::{HeaderMap, HeaderValue, header},
    response::{IntoResponse, Response},
};
use sha2::{Digest, Sha256};

use crate::{
    protocol::ErrorCode,
    server::{Reply, hex, require},
};

#[derive(rust_embed::Embed)]
#[folder = "$OUT_DIR/assets"]
struct Embedded;

const ENCODINGS: [(&str, &str); 2] = [("br", ".br"), ("gzip", ".gz")];

static FOLDER: LazyLock<String> = LazyLock::new(|| {
    let files = Embedded::iter().filter_map(|file| Embedded::get(&file));
    let hash = files.fold(Sha256::new(), |all, file| all.chain_update(file.metadata.sha256_hash()));
    hex(&hash.finalize()[..8])
});

pub fn url(file: &str) -> String {
    format!("/assets/{}/{file}", *FOLDER)
}

pub async fn serve(
    Path((folder, file)): Path<(String, String)>,
    request: HeaderMap,
) -> Reply<Response> {
    require(folder == *FOLDER, ErrorCode::NotFound)?;
    let plain = Embedded::get(&file).ok_or(ErrorCode::NotFound)?;
    let headers = [
        (header::CONTENT_TYPE, plain.metadata.mimetype().to_owned()),
        (header::CACHE_CONTROL, "public, max-age=31536000, immutable".to_owned()),
        (header::VARY, "accept-encoding".to_owned()),
    ];
    let mut accepted = ENCODINGS.into_iter().filter(|(encoding, _)| accepts(&request, encoding));
    let packed = accepted
        .find_map(|(encoding, end)| Some((encoding, Embedded::get(&format!("{file}{end}"))?)));
    Ok(match packed {
        Some((encoding, packed)) => {
            let encoding = [(header::CONTENT_ENCODING, HeaderValue::from_static(encoding))];
            (headers, encoding, packed.data).into_response()
        }
        None => (headers, plain.data).into_response(),
    })
}

fn accepts(request: &HeaderMap, encoding: &str) -> bool {
    let list = request.get(header::ACCEPT_ENCODING).and_then(|value| value.to_str().ok());
    list.unwrap_or_default().split(',').any(|item| {
        let (name, weight) = item.split_once(';').unwrap_or((item, ""));
        let weight = weight.trim().strip_prefix("q=").and_then(|weight| weight.parse().ok());
        name.trim().eq_ignore_ascii_case(encoding) && weight != Some(0.0)
    })
}
