#!/bin/sh
# notices.sh TARGET   prints the licences of the crates in palcade's build for a Rust target
set -eu
root=$(cd "$(dirname "$0")/../.." && pwd)
# shellcheck source=assets/packaging/common.sh
. "$root/assets/packaging/common.sh"
export LC_ALL=C
texts=$(mktemp -d)
trap 'rm -r "$texts"' EXIT

# Prints a line for each crate: its name, version, licence, folder and authors, between bars.
list_crates() {
    built=$(cargo tree --manifest-path "$root/Cargo.toml" --locked --target "$1" --edges normal --prefix none)
    cargo metadata --manifest-path "$root/Cargo.toml" --locked --format-version 1 >"$texts/metadata"
    jq -r --arg built "$built" '
        ($built | split("\n") | map(split(" ")[:2] | join(" "))) as $built
        | .packages[] | select(.source) | select("\(.name) v\(.version)" | IN($built[]))
        | [.name, .version, .license, (.manifest_path | rtrimstr("/Cargo.toml")),
            (.authors | map(sub(" *<.*"; "")) | join(", "))]
        | join("|")' "$texts/metadata"
}

# Those in its subfolders count too: they are for data and code that the crate took from others.
licence_files() {
    find "$1" -type f ! -name '*.rs' ! -name '*.a' ! -path "$1/tests/*" \( -iname '*licen[cs]e*' -o -iname 'copying*' \
        -o -iname 'copyright*' -o -iname 'notice*' -o -ipath "$1/*licenses/*" \) | sort
}

# For a crate that was published without its licence's text.
standard_text() {
    case $licence in
    Apache-2.0 | 'MIT OR Apache-2.0' | Apache-2.0/MIT | MIT/Apache-2.0) cat "$root/LICENSE-APACHE" ;;
    MIT) sed "1s|.*|Copyright (c) ${authors:-the authors of $name}|" "$root/LICENSE-MIT" ;;
    Unlicense) echo "Its authors have put it in the public domain, by the Unlicense." ;;
    *) fail "$name $version has no licence file, and notices.sh has no text for \"$licence\"." ;;
    esac
}

# Prints the number of a file's text. Many crates have the same one, which is kept once.
number_of() {
    sum=$(tr -d '[:space:]' <"$1" | sha256sum | cut -d' ' -f1)
    if ! grep -q "$sum" "$texts/sums"; then
        echo "$sum" >>"$texts/sums"
        printf '\n\n======== Text %s ========\n\n' "$(wc -l <"$texts/sums")" >>"$texts/all"
        tr -d '\r' <"$1" >>"$texts/all"
    fi
    grep -n "$sum" "$texts/sums" | cut -d: -f1
}

install_missing jq
list_crates "$1" >"$texts/crates"
touch "$texts/sums"
echo "palcade for $1 is built from these crates. Each is unchanged, and its source is in"
echo "Rust's crate registry under its name and version. The numbered texts follow the list."
while IFS='|' read -r name version licence folder authors; do
    printf '\n%s %s (%s)%s\n' "$name" "$version" "$licence" "${authors:+, by $authors}"
    licence_files "$folder" >"$texts/files"
    while read -r file; do
        echo "    ${file#"$folder"/}: text $(number_of "$file")"
    done <"$texts/files"
    if ! grep -q -v "^$folder/.*/" "$texts/files"; then
        standard_text >"$texts/standard"
        echo "    Its package has no licence file: text $(number_of "$texts/standard")"
    fi
done <"$texts/crates"
cat "$texts/all"
