//! Each format, in files that are made here.

use super::*;

const PAIR: [Rgb; 2] = [Rgb(255, 0, 16), Rgb(1, 2, 3)];

#[test]
fn listings_are_read_however_they_were_saved() {
    for listing in [
        "JASC-PAL\n0100\n2\n255 0 16\n1 2 3\n",
        "\u{FEFF}jasc-pal \r\n0100\r\n2\r\n\r\n255\t0\t16 255\r\n1 2 3",
        "GIMP Palette\nName: Two\nColumns: 4\n# note\n255   0  16\tRed 1\n  1 2 3 Untitled\n",
        "ff0010\n#010203\n",
        "# mine\n0xFF0010\n01020380\n",
        "; paint.net Palette File\nFFFF0010\nFF010203\n",
        "FFFF0010\nFF010203\n",
        "#ff0010, #010203\n",
        "ff0010\t010203",
        "FFFF0010;FF010203;",
        "[\"#ff0010\",\"#010203\"]",
        "[\n  0xff0010,\n  0x010203\n]",
        "#ff0010 facade, #010203 night # was #010204",
        "ff0010 ; not 123456\n010203 // nor 654321",
    ] {
        assert_eq!(parse(listing.as_bytes(), "").unwrap(), PAIR, "{listing}");
    }
}

#[test]
fn a_mistake_names_its_line() {
    let error = |listing: &str| parse(listing.as_bytes(), "").unwrap_err().to_string();
    assert_eq!(error("GIMP Palette\n1 2 3\n1 256 3"), "line 3: `1 256 3` is not three numbers from 0 to 255");
    assert_eq!(error("ff0010\nff001g"), "line 2: `ff001g` is not a colour such as 1a2b3c");
    assert_eq!(error("ff0010\n#ff001g, #010203"), "line 2: `#ff001g` is not a colour such as 1a2b3c");
    assert_eq!(error("#ff0010 #f00 #010203"), "line 1: `#f00` is not a colour such as 1a2b3c");
    assert_eq!(error("ff0010, 01020, 010203"), "line 1: `01020` is not a colour such as 1a2b3c");
    assert_eq!(error("JASC-PAL\n0100\n3\n1 2 3"), "damaged palette: it promises 3 colours and has 1");
}

#[test]
fn six_bit_tables_are_widened_unless_they_are_adobe_s() {
    assert_eq!(parse(&[63; 768], "pal").unwrap(), [Rgb::WHITE; 256]);
    assert_eq!(parse(&[63; 768], "ACT").unwrap(), [Rgb(63, 63, 63); 256]);
}

#[test]
fn a_table_that_starts_like_a_picture_is_still_a_table() {
    let mut table = [200; 768];
    table[..2].copy_from_slice(b"BM");
    assert_eq!(parse(&table, "pal").unwrap()[0], Rgb(b'B', b'M', 200));
}

#[test]
fn binary_formats_give_their_stated_count() {
    let act = [&[255, 0, 16, 1, 2, 3][..], &[0; 762], &[0, 2, 255, 255]].concat();
    assert_eq!(parse(&act, "act").unwrap(), PAIR);
    let riff = b"RIFF\0\0\0\0PAL data\x0C\0\0\0\0\x03\x02\0\xFF\0\x10\0\x01\x02\x03\0";
    assert_eq!(parse(riff, "pal").unwrap(), PAIR);
}

fn refusal(bytes: &[u8], extension: &str) -> String {
    parse(bytes, extension).unwrap_err().to_string()
}

#[test]
fn a_table_of_any_length_is_told_by_its_name() {
    let table = Vec::from_iter((0..192).map(|at| (at * 37) as u8));
    assert_eq!(parse(&table, "pal").unwrap(), rgb_triples(&table));
    assert_eq!(parse(&table.repeat(8), "PAL").unwrap().len(), 512);
    assert_eq!(parse(&[63; 48], "col").unwrap(), [Rgb::WHITE; 16]);
    assert!(refusal(&table, "dat").ends_with("must be named .pal, .act, .col or .lmp"));
    assert!(refusal(&table[1..], "pal").ends_with("three bytes a colour"));
    let long_act = [&[255, 0, 16, 1, 2, 3][..], &[0; 762], &[0, 2, 255, 255], &[7; 31]].concat();
    assert_eq!(parse(&long_act, "act").unwrap(), PAIR);
}

#[test]
fn another_kind_of_file_is_no_table_whatever_its_name_and_length() {
    let padded = |start: &[u8], end: &[u8]| [start, &vec![1; 768 - start.len() - end.len()], end].concat();
    let level = "use harbour\n".repeat(64).into_bytes();
    for file in [padded(b"\xFF\xD8\xFF\xE0", b"\xFF\xD9"), padded(b"RIFF\0\0\0\0WAVE", b""), level] {
        assert_eq!(refusal(&file, "pal"), "not a palette in a known format");
    }
    assert_eq!(refusal(b"", "gpl"), "it is empty");
    let mistyped = "ff0010\r\n".repeat(95) + "ff001g\r\n";
    assert_eq!(mistyped.len(), TABLE_BYTES);
    assert!(refusal(mistyped.as_bytes(), "pal").starts_with("line 96: "));
}

#[test]
fn cycles_are_written_and_read_as_comments_and_a_wrong_one_is_told() {
    let written =
        ["0-1 7.5 to-and-fro blend", "2-9 20/3 backwards"].map(|text| text.parse::<Cycle>().unwrap());
    let file = encode(&PAIR, &written);
    assert_eq!((parse(file.as_bytes(), "").unwrap(), cycles(file.as_bytes())), (PAIR.into(), written.into()));

    let typed = b"ff0010\n# Cycle: 0-1 7 # water\n# cycle of life\n# change 3 to 4\n# cycle 0-1\n; cylce 0-1 7\n010203";
    assert_eq!(parse(typed, "").unwrap(), PAIR);
    assert_eq!(cycles(typed), [Cycle::new(0..=1, 7)]);
    let [incomplete, misspelt] = &remarks(typed)[..] else { panic!("{:?}", remarks(typed)) };
    assert!(incomplete.starts_with("a cycle is left out: line 5: a cycle is its indices and the ticks"));
    assert_eq!(misspelt, "a cycle is left out: line 6: unknown word `cylce`; did you mean `cycle`?");
}

#[test]
fn a_palette_says_how_many_cycles_it_leaves_out() {
    let file = "#cycle\t0-1\t7\n".repeat(300) + &"# cycle 0-1\n".repeat(25) + "ff0010\n010203";
    assert_eq!(parse(file.as_bytes(), "").unwrap(), PAIR);
    assert_eq!(cycles(file.as_bytes()), [Cycle::new(0..=1, 7); MAX_CYCLES]);
    assert_eq!(
        remarks(file.as_bytes())[MAX_REMARKS..],
        ["5 more cycles are left out", "it has 300 cycles, and only the first 256 run"]
    );
}

/// What the swatches of each format below stand for. The last is given as Lab.
const SWATCHES: [Rgb; 4] = [Rgb(255, 0, 51), Rgb(51, 51, 51), Rgb(0, 102, 204), Rgb(255, 0, 0)];

pub fn exchange_file(is_nested: bool) -> Vec<u8> {
    const NAME: [u8; 6] = [0, 2, 0, b'a', 0, 0];
    let block =
        |kind: u16, body: &[u8]| [&kind.to_be_bytes()[..], &(body.len() as u32).to_be_bytes(), body].concat();
    let color = |model: &str, values: &[f32]| {
        let values = Vec::from_iter(values.iter().flat_map(|value| value.to_be_bytes()));
        block(1, &[&NAME[..], model.as_bytes(), &values, &[0, 2]].concat())
    };
    let grouped = [color("Gray", &[0.2]), color("CMYK", &[1.0, 0.5, 0.0, 0.2])].concat();
    let (count, group) = if is_nested {
        (3, [block(0xC001, &[&NAME[..], &grouped].concat()), vec![0xC0, 0x02]].concat())
    } else {
        (6, [block(0xC001, &NAME), grouped, block(0xC002, &[])].concat())
    };
    let header = [&b"ASEF\0\x01\0\0\0\0\0"[..], &[count]].concat();
    [header, color("RGB ", &[1.0, 0.0, 0.2]), group, color("LAB ", &[0.5429, 80.81, 69.89])].concat()
}

#[test]
fn adobe_s_exchange_keeps_loose_and_grouped_colours_in_order() {
    for file in [false, true].map(exchange_file) {
        assert_eq!(parse(&file, "").unwrap(), SWATCHES);
        assert!(refusal(&file[..file.len() - 5], "ase").ends_with("runs past the end of the file"));
    }
}

pub fn photoshop_file(version: u16) -> Vec<u8> {
    let swatches: [[u16; 5]; 5] = [
        [0, 0xFFFF, 0, 0x3300, 0],
        [8, 8000, 0, 0, 0],
        [2, 0, 0x8000, 0xFFFF, 0xCCCC],
        [7, 5429, 8081, 6989, 0],
        [1, 0x5555, 0xFFFF, 0xFFFF, 0],
    ];
    let name: &[u16] = if version == 2 { &[0, 2, 97, 0] } else { &[] };
    let body = swatches.iter().flat_map(|swatch| [swatch, name].concat());
    [version, 5].into_iter().chain(body).flat_map(u16::to_be_bytes).collect()
}

#[test]
fn photoshop_s_swatches_are_told_by_their_shape_in_either_version_or_both() {
    let expected = [&SWATCHES[..], &[Rgb(0, 255, 0)]].concat();
    for file in [photoshop_file(1), photoshop_file(2), [photoshop_file(1), photoshop_file(2)].concat()] {
        assert_eq!(parse(&file, "").unwrap(), expected);
    }
    assert_eq!(refusal(&photoshop_file(1)[..20], "aco"), "a swatch at byte 14 runs past the end of the file");
}

pub const KRITA_XML: &str = r#"<ColorSet version="2.0" name="Four" columns="2" rows="2">
 <Group name="late" rows="1">
  <ColorSetEntry name="d"><Lab space="Lab" L="54.29" a="80.81" b="69.89"/><Position row="0" column="0"/></ColorSetEntry>
 </Group>
 <ColorSetEntry name="c"><CMYK c="1" m="0,5" y="0" k="0.2"/><Position row="1" column="0"/></ColorSetEntry>
 <ColorSetEntry name="b"><Gray space="Gray-D50-elle-V2-g10.icc" g="0.0331"/><Position row="0" column="1"/></ColorSetEntry>
 <ColorSetEntry name="a"><RGB space="sRGB-elle-V2-srgbtrc.icc" r="1" g="0" b="0.2"/><Position row="0" column="0"/></ColorSetEntry>
</ColorSet>"#;

pub fn krita_file(xml: &[u8]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for (name, bytes) in [("mimetype", &b"application/x-krita-palette"[..]), ("colorset.xml", xml)] {
        zip.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        std::io::Write::write_all(&mut zip, bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

#[test]
fn krita_s_swatches_go_by_group_row_and_column() {
    assert_eq!(parse(&krita_file(KRITA_XML.as_bytes()), "").unwrap(), SWATCHES);
    let lacking = KRITA_XML.replace(" k=", " q=");
    assert_eq!(
        refusal(&krita_file(lacking.as_bytes()), "kpl"),
        "damaged Krita palette: a swatch has no number for `k`"
    );
}
