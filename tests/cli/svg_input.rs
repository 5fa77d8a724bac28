//! SVGs as people's own tools save them: what is drawn, and what is refused by name.

use crate::decode::png;
use crate::sandbox::Sandbox;
use crate::saved::{BARE, ORANGE, data_url, is_near, svg};

fn disc(attributes: &str) -> String {
    format!(r#"<circle cx="50" cy="50" r="40" {attributes}/>"#)
}

const PAGE: &str = r#"<p xmlns="http://www.w3.org/1999/xhtml">Snow</p>"#;
const MESH: &str = r#"<meshgradient id="m"><meshrow/></meshgradient>"#;

fn sheet(rules: &str, content: &str) -> String {
    format!("<style><![CDATA[{rules}]]></style>{content}")
}

fn flowed(x: i32, words: &str) -> String {
    let region = format!(r#"<flowRegion><rect x="{x}" width="30" height="9"/></flowRegion>"#);
    format!("<flowRoot>{region}<flowPara>{words}</flowPara></flowRoot>")
}

fn backdrop(sandbox: &Sandbox, content: &str, side: u32) -> image::RgbaImage {
    sandbox.write("a.svg", svg(content));
    let flags = format!("{BARE} --ice 0,0 --resolution {side}x{side} --backdrop a.svg -o a.png");
    assert_eq!(sandbox.run(&flags).stderr, "", "{content}");
    png(&sandbox.read("a.png"))
}

/// Each is an orange disc, and nothing else that can be seen.
#[test]
fn css_is_drawn_and_what_cannot_be_seen_is_passed_over() {
    let (sandbox, bare, orange) = (Sandbox::new(), disc(""), disc(r##"fill="#f07820""##));
    let moved = |x: i32, style: &str| {
        format!(r##"<circle cx="{x}" cy="50" r="40" fill="#f07820" style="{style}"/>"##)
    };
    let inner = data_url(svg(&sheet("circle{fill:var(--a,#f07820)}", &bare)).as_bytes());
    let drawn = [
        disc(r#"style="fill:red;fill:color(display-p3 0.882 0.496 0.231)""#),
        disc(r#"fill="oklch(0.7 0.173 50.2)" stroke="null""#),
        disc(r#"fill="light-dark(var(--unset, rgb(240 120 32 / 100%)), blue)""#),
        disc(r#"style="/* a */fill:#f07820 /* b */;vector-effect:non-scaling-stroke""#),
        format!(r#"<g style="--a:var(--b);--b:#f07820">{}</g>"#, disc(r#"fill="var(--a)""#)),
        format!(r#"<g fill="shiny(3)">{orange}</g>"#),
        format!(r#"<image width="100" height="100" href="{inner}"/>"#),
        sheet(
            ":root{--a:#f07820} /* { */ @media (prefers-color-scheme:dark){:root{--a:blue}} svg>circle{fill:var(--a)!important}",
            &disc(r#"style="fill:blue""#),
        ),
        sheet(".a{--c:#f07820} .b{--c:blue} .a,.b{fill:var(--c)}", &disc(r#"class="a""#)),
        sheet("#a{fill:#f07820} .b{fill:blue}", &disc(r#"id="a" class="b""#)),
        sheet("@media screen{circle{fill:#f07820;r:40px}}", r#"<circle cx="50" cy="50"/>"#),
        sheet("circle:nth-child(2){animation-delay:1s} rect:not(.a){fill:red}", &orange),
        format!(
            r##"<defs>{}</defs><use href="#a" style="--c:#f07820"/>"##,
            disc(r#"id="a" fill="var(--c)""#)
        ),
        moved(-60, "transform:translate(110px,0px)"),
        moved(-50, "transform:scaleX(-1) translateZ(0)"),
        moved(10, "transform:rotate(180deg);transform-origin:30px 50px"),
        moved(40, "transform:translateX(10px);transform-box:fill-box"),
    ];
    let unseen = [
        r#"<text xml:space="preserve"> </text><text visibility="hidden">a</text><g opacity="0"><text>b</text></g>"#.into(),
        format!(r#"<switch><foreignObject width="9" height="9">{PAGE}</foreignObject><g/></switch>"#),
        format!(r#"<g display="none"><foreignObject width="9" height="9">{PAGE}</foreignObject></g>"#),
        r#"<editor:page xmlns:editor="urn:editor" fill="shiny(3)">Notes</editor:page>"#.into(),
        format!("<defs>{}</defs>{MESH}", disc(r#"style="transform:rotate(1turn)""#)),
        flowed(0, "") + &flowed(200, "Off the page"),
    ];
    let wanted = backdrop(&sandbox, &orange, 64);
    assert!(is_near(&wanted[(32, 32)].0, ORANGE) && !is_near(&wanted[(60, 60)].0, ORANGE));
    for content in drawn.into_iter().chain(unseen.map(|part: String| orange.clone() + &part)) {
        let shown = backdrop(&sandbox, &content, 64);
        // Edges differ a little when a disc is turned.
        let is_same = shown.iter().zip(wanted.iter()).all(|(a, b)| a.abs_diff(*b) < 64);
        assert!(is_same && is_near(&shown[(32, 32)].0, ORANGE), "{content}");
    }
}

#[test]
fn a_part_of_an_svg_that_cannot_be_drawn_is_refused_by_name() {
    let sandbox = Sandbox::new();
    sandbox.write("font.ttf", dejavu::sans::regular());
    let styled = |style: &str| disc(&format!(r#"style="{style}""#));
    let text = |style: &str| format!(r#"<text y="50" style="{style}">Snow</text>"#);
    let stop = r#"<linearGradient id="g"><stop stop-color="shiny(3)"/></linearGradient>"#;
    for (content, part) in [
        (styled("fill:color-mix(in srgb, red, blue)"), "color-mix"),
        (styled("--a:var(--a);fill:var(--a)"), "var(--a)"),
        (stop.to_owned() + &styled("fill:url(#g)"), "shiny(3)"),
        (MESH.to_owned() + &styled("fill:url(#m)"), "meshgradient"),
        (format!(r#"<foreignObject width="9" height="9">{PAGE}</foreignObject>"#), "foreignObject"),
        (flowed(0, "Snow"), "flowed text"),
        (r#"<circle cx="-50" r="9" style="transform:translate(90%,50%)"/>"#.into(), "90%"),
        (styled("transform:scale(0.5);transform-box:fill-box"), "transform-box"),
        (styled("rotate:45deg"), "rotate"),
        (styled("clip-path:inset(20%)"), "inset"),
        (styled("stroke:red;stroke-width:calc(1px + 2px)"), "calc"),
        (styled("stroke:red;vector-effect:non-scaling-stroke"), "vector-effect"),
        (sheet("circle:last-child{fill:red}", &disc("")), ":last-child"),
        (sheet("@media (min-width:9px){circle{fill:red}}", &disc("")), "min-width"),
        (r#"<use href="icons.svg#flake"/>"#.into(), "icons.svg"),
        (text("text-transform:uppercase"), "uppercase"),
        (text("inline-size:20px"), "inline-size"),
        (text("font:bold 20px serif"), "bold"),
        (text("font-style:italic"), "italic"),
    ] {
        sandbox.write("a.svg", svg(&content));
        sandbox.assert_refuses(
            "--ice-image a.svg --font font.ttf --json",
            1,
            &["a.svg", part, "PNG"],
        );
    }
}

/// The l of bar.woff2 is wider the bolder it is.
#[test]
fn bold_text_is_drawn_in_a_bold_or_a_variable_font() {
    let sandbox = Sandbox::new();
    sandbox.write("bar", include_bytes!("../files/bar.woff2"));
    sandbox.write("bold", dejavu::sans::bold());
    let ice = |weight: &str, font: &str| {
        sandbox.write("a.svg", svg(&format!(r#"<text y="50" font-weight="{weight}">l</text>"#)));
        sandbox.summary(&format!("{BARE} --ice-image a.svg --font {font}"))["ice"].as_u64()
    };
    assert!(ice("bold", "bar") > ice("normal", "bar"));
    assert_eq!(ice("bold", "bold"), ice("normal", "bold"));
}

/// Trying each rule on each shape would be past the limit, as the last file shows.
#[test]
fn a_class_for_each_of_many_shapes_is_drawn() {
    let sandbox = Sandbox::new();
    let file = |selector: fn(usize) -> String| {
        let rules = (0..10_000)
            .map(|at| format!("{}{{fill:rgb({},{},0)}}", selector(at), at % 100, at / 100));
        let shapes = (0..10_000).map(|at| {
            format!(
                r#"<rect class="c{at}" x="{}" y="{}" width="1" height="1"/>"#,
                at % 100,
                at / 100
            )
        });
        sheet(&String::from_iter(rules), &String::from_iter(shapes))
    };
    assert_eq!(
        backdrop(&sandbox, &file(|at| format!(".c{at}")), 100)[(70, 30)].0,
        [70, 30, 0, 255]
    );
    sandbox.write("a.svg", svg(&file(|at| format!("[class=c{at}]"))));
    sandbox.assert_refuses("--backdrop a.svg -o a.png", 1, &["a.svg", "limit", "PNG"]);
}

#[test]
fn a_dark_blur_is_smooth_and_a_colourful_one_mixes_light() {
    let blur = |id| {
        format!(
            r#"<filter id="{id}" x="-1" y="-1" width="3" height="3"><feGaussianBlur stdDeviation="6"/></filter>"#
        )
    };
    let shapes = r##"<path d="M0 0h100v100H0z" fill="#c79a94"/>
        <circle cx="50" cy="25" r="22" fill="#0c1426" filter="url(#a)"/>
        <g filter="url(#b)"><path d="M0 80h50v50H0z" fill="red"/><path d="M50 80h50v50H50z" fill="lime"/></g>"##;
    let shown = backdrop(&Sandbox::new(), &(blur("a") + &blur("b") + shapes), 800);
    for x in 100..700 {
        assert!(
            is_near(&shown[(x, 200)].0, *shown[(x + 1, 200)].0.first_chunk().unwrap()),
            "at {x}"
        );
    }
    // Half of full light is 188 in sRGB.
    assert!(shown[(400, 799)].0[..2].iter().all(|channel| channel.abs_diff(188) < 6));
}

#[test]
fn the_text_of_an_svg_is_the_same_in_any_encoding_or_is_refused() {
    let sandbox = Sandbox::new();
    sandbox.write("font.ttf", dejavu::sans::regular());
    let (run, text) = (
        format!("{BARE} --font font.ttf --ice-image a.svg"),
        svg("\r\n<text y=\"50\">é\u{a0}\u{a0}\u{a0}ß</text>"),
    );
    let latin = |text: &str| Vec::from_iter(text.chars().map(|letter| letter as u8));
    let declared = |name: &str| format!("<?xml version='1.0' encoding='{name}'?>{text}");
    let utf16 = format!("\u{feff}{}", declared("UTF-16"))
        .encode_utf16()
        .flat_map(u16::to_be_bytes)
        .collect();
    let grids = [
        text.clone().into(),
        format!("\u{feff}{text}").into(),
        latin(&declared("ISO-8859-1")),
        utf16,
        text.replace("\u{a0}", " ").into(),
    ]
    .map(|file: Vec<u8>| {
        sandbox.write("a.svg", file);
        sandbox.last_grid(&run)
    });
    assert!(grids[1..4].iter().all(|grid| *grid == grids[0]) && grids[4] != grids[0]);
    sandbox.write("a.svg", latin(&text.replace('\u{a0}', "")));
    sandbox.assert_refuses(&format!("{run} --json"), 1, &["a.svg", "UTF-8"]);
}

#[test]
fn a_small_svg_that_asks_for_too_much_is_refused() {
    let sandbox = Sandbox::new();
    let tile = format!(
        r#"<pattern id="p" width="3000" height="3000" patternUnits="userSpaceOnUse">{}</pattern>"#,
        disc("")
    );
    for (content, cause) in [
        (tile + &disc(r#"fill="url(#p)""#), "tile"),
        (disc(r#"stroke="red" stroke-dasharray=".0005""#), "dashes"),
    ] {
        sandbox.write("a.svg", svg(&content));
        for flag in ["--ice-image", "--backdrop"] {
            sandbox.assert_refuses(&format!("{flag} a.svg -o a.png"), 1, &["a.svg", cause]);
        }
    }
}
