//! Pattern files: read rightly, or refused by name.

use crate::sandbox::Sandbox;

fn grid_of(file: &[u8], flags: &str) -> String {
    let sandbox = Sandbox::new();
    sandbox.write("p", file);
    sandbox.last_grid(&format!("life --pattern p --ticks 0 {flags}"))
}

#[test]
fn every_format_and_habit_gives_the_same_acorn() {
    let files: [&[u8]; 13] = [
        b"#N Acorn\nx = 7, y = 3, rule = B3/S23\nbo5b$3bo3b$2o2b3o!\n",
        b"bo$3bo$2o2b3o!",
        b"x=2,y=3\nbo$3bo$2o2b3o",
        b"#C d\xe9j\xe0 vu\n  X = 7, Y = 3\n  BO$3\n  BO$2O2B3O! 2o$ and more words\n",
        b"x = 7, y = 3, rule = B3/S23 bo$3bo$2o2b3o!",
        b"x = 7, y = 3\n.A$3.A$2A2.3A!",
        b"x = 9, y = 5\n2$3bo$5bo$2b2o2b3o!",
        b"!Name: Acorn\n.O\n...O\nOO..OOO\n",
        b"    .o.....\n    ...o...\n    oo..ooo\n\n",
        b"#Life 1.05\n#P 1 1\n***\n#P -3 -1\n.*\n...*\n**\n",
        b"#Life 1.06\n3 1\n-2 -1\n0 0\n-3 1\n-2 1\n1 1\n2 1\n",
        b"-*-----\n---*---\n**--***\n",
        b"-*\n---*\n**--***",
    ];
    for file in files {
        assert_eq!(grid_of(file, ""), "-*-----\n---*---\n**--***\n", "{}", file.escape_ascii());
    }
}

#[test]
fn blank_rows_are_kept() {
    for file in ["2o3$bo!", "OO\n\n\n.O\n", "**\n\n--\n-*\n"] {
        assert_eq!(grid_of(file.as_bytes(), ""), "**\n--\n--\n-*\n", "{file}");
    }
}

#[test]
fn patterns_are_placed_as_in_golly() {
    for (file, flags, wanted) in [
        ("x = 1, y = 1, rule = Life:P4,3\no!", "", "----\n--*-\n----\n"),
        ("x = 3, y = 3, rule = Life:T4,3\no!", "", "-*--\n----\n----\n"),
        ("#CXRLE Pos=1,-1\nx = 1, y = 1, rule = Life:P4,3\no!", "", "---*\n----\n----\n"),
        ("#CXRLE Pos=1,-1\nx = 1, y = 1, rule = Life:P4,3\no!", "--size 3x1", "-*-\n"),
        ("3o!", "--size 6x2", "------\n--***-\n"),
    ] {
        assert_eq!(grid_of(file.as_bytes(), flags), wanted, "{file} {flags}");
    }
}

#[test]
fn every_spelling_of_a_rule_is_the_same_rule() {
    let sandbox = Sandbox::new();
    let saved = |file: &str, flags: &str| {
        sandbox.write("p", file);
        sandbox.run(&format!("life --pattern p --ticks 0 {flags} -o a.rle"));
        assert!(
            sandbox.text("a.rle").ends_with("\nx = 1, y = 1, rule = B36/S23\no!\n"),
            "{file} {flags}"
        );
    };
    for rule in ["B36/S23", "b63/s32", "S23/B36", "B36S23", "23/36", "23/36/2", "HighLife"] {
        saved(&format!("x = 1, y = 1, rule = {rule}\no!"), "");
        saved("x = 1, y = 1, rule = WireWorld\no!", &format!("--rule {rule}"));
    }
    saved("rule=B36/S23\nx = 1, y = 1\no!", "");
    saved("#Life 1.05\n#R 23/36\n#P 0 0\n*\n", "");
    saved("!Rule: B36/S23 (HighLife)\nO\n", "");
    saved("x = 1, y = 1, rule = B36/S23History, gen = 3\nC!", "");
    saved("x = 1, y = 1, rule = B3aceijknqry6/S2-a2a3\no!", "");
}

#[test]
fn a_rule_may_leave_out_an_empty_half() {
    let sandbox = Sandbox::new();
    for (rule, meant) in [("B234", "B234/S"), ("s23", "B/S23"), ("/2", "B2/S")] {
        sandbox.run(&format!("life --size 1 --density 0 --ticks 0 --rule {rule} -o a.rle"));
        assert!(sandbox.text("a.rle").ends_with(&format!("rule = {meant}:P1,1\n!\n")));
    }
}

#[test]
fn what_cannot_run_is_named() {
    let sandbox = Sandbox::new();
    for (rule, cause) in [
        ("B9/S23", "from 0 to 8"),
        ("B1a/S", "B1a/S is unknown"),
        ("B3/S2-", "B3/S2- is unknown"),
        ("W30", "other neighborhood"),
        ("R5,C0,M1,S34..58,B34..45,NM", "other neighborhood"),
        ("B245/S3H", "other neighborhood"),
        ("B2/S013V", "other neighborhood"),
        ("345/2/4", "more than two states"),
        ("WireWorld", "more than two states"),
        ("Perrier", "rule table"),
        ("LandRush", "ambiguous; give --rule B35/S234578 or --rule B36/S234578"),
        ("InverseLife", "ambiguous"),
        ("B3/S23:K20*,20", ":K20*,20 cannot run"),
        ("B3/S23:T20+1,20", "plain sides"),
        ("B3/S23:T0,20", "plain sides"),
        ("B03/S23", "has B0"),
    ] {
        sandbox.write("odd.rle", format!("x = 1, y = 1, rule = {rule}\no!"));
        sandbox.write("plain.rle", "o!");
        sandbox.assert_refuses("life --pattern odd.rle --json", 1, &["odd.rle", cause]);
        sandbox.assert_refuses(
            &format!("life --pattern plain.rle --rule {rule} --json"),
            2,
            &[cause],
        );
    }
}

#[test]
fn a_wrong_file_is_refused_with_its_cause() {
    let sandbox = Sandbox::new();
    for (file, cause) in [
        (&b"x = 3, y = 2\n3o$\n2?!"[..], "line 3"),
        (b"x = 3, y = 2\n3o$\nand then some more\n2o!", "prose"),
        (b"Here is my best glider!", "prose"),
        (b".O\nfound by accident\n", "prose"),
        (b"x = 2, y = 1, rule = LifeHistory\nAF!", "state 6"),
        (b"xs4_33y", "cut short"),
        (b"xs5_33", "damaged"),
        (b"", "empty"),
        (b"!A comment\nO.O\n.X.\n", "line 3"),
        (b"#Life 1.06\n0 0\n1\n", "line 3"),
        (b"x = 3, y = 1\n.AB!", "more than two states"),
        (b"x = 30, y = 1\no2", "cut short"),
        (b"x = 3, y = 3\nbo$2bo$", "cut short"),
        (b"x = 3, y = 1\n", "cut short"),
        (b"bo$2bo$3o", "add the !"),
        (b"#MCell 4.20\n#GAME Generations\n#RULE 345/2/4\n#L A\n", "MCell"),
        (b"<html>404</html>", "web page"),
        (b"#C nothing else\n", "no cells"),
        (b"\x1f\x8b\x08\0broken", "cannot read"),
        (b"x = 3, y = 1, rule = Life:P2,2\n3o!", "does not fit"),
    ] {
        sandbox.write("bad.rle", file);
        sandbox.assert_refuses("life --pattern bad.rle --json", 1, &["bad.rle", cause]);
    }
}

#[test]
fn a_pattern_is_never_clipped_to_a_size() {
    let sandbox = Sandbox::new();
    sandbox.write("p", "9o$o!");
    sandbox.assert_refuses("life --pattern p --size 8 --json", 2, &["--size", "9x2"]);
}

#[test]
fn a_glider_is_found_in_whatever_it_was_pasted_with() {
    for file in [
        "x = 3, y = 3\nbx$2bz$xya!",
        "x = 4, y = 4, rule = LifeHistory\nBA2B$.DC$AEAD$4B!",
        "x = 3, y = 3, rule = LifeSuper\nHG$2.pA$IKM!",
        "x = 3, y = 3, gen = 5, rule = B3/S23:T0,0, name = glider\nbo$2bo$3o!",
        "x = 3, y = 3, rule B3/S23\nbo$2bo$3o!",
        "#R is for Richard, who found it\nbo$2bo$3o!",
        "#Rule 110 is not this\nbo$2bo$3o!",
        "!Rule: see conwaylife.com/wiki\n.O\n..O\nOOO\n",
        "Look what I found!\nCode: Select all\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o! Nice, no?",
        "[code]x = 3, y = 3, rule = B3/S23\nbo$2bo$3o![/code]",
        "<pre>x = 3, y = 3, rule = B3/S23<br>\nbo$2bo$<br>\n3o!</pre>",
        "Someone wrote:\n> x = 3, y = 3\n> bo$2bo$\n> 3o!\n",
        "```text\n.O\n..O\nOOO\n```\n",
        "#Life 1.05\n\n#P -1 -1\n\n.*\n\n..*\n\n***\n",
        "xq4_456\n",
        "XQ4_456",
        "bo$2bo$3o!\nfound in an x = 3, y = 3 box",
    ] {
        assert_eq!(grid_of(file.as_bytes(), ""), "-*-\n--*\n***\n", "{file}");
    }
}

#[test]
fn an_apgcode_stands_for_a_file_that_does_not_exist() {
    let sandbox = Sandbox::new();
    let pulsar = sandbox.summary("life --pattern xp3_co9nas0san9oczgoldlo0oldlogz1047210127401");
    assert_eq!(pulsar["period"], 3);
    let gaps = sandbox.last_grid("life --pattern xs5_1w1x1y11z1 --ticks 0");
    assert!(gaps.starts_with("*--*---*-----*\n") && gaps.lines().count() == 6, "{gaps}");
    sandbox.write("xp2_7", "o!");
    assert_eq!(sandbox.last_grid("life --pattern xp2_7 --ticks 0"), "*\n");
    sandbox.assert_refuses("life --pattern yl144_1_16_afb5 --json", 1, &["xs, xp or xq"]);
}

#[test]
fn every_spelling_of_a_grid_is_the_same_grid() {
    let sandbox = Sandbox::new();
    for grid in ["T6,6", "t6", "T6,", "T6+0,6", "T6,6-6"] {
        sandbox.run(&format!("life --density 0 --ticks 0 --rule Life:{grid} -o a.rle"));
        assert!(sandbox.text("a.rle").contains(":T6,6\n"), "{grid}");
    }
}

#[test]
fn well_known_patterns_go_by_their_names() {
    let sandbox = Sandbox::new();
    let told = |flags: String| sandbox.summary(&format!("life --pattern {flags}"));
    // The published population at tick 0, and at a later one.
    for (name, first, tick, last) in [
        ("acorn", 7, 5206, 633),
        ("diehard", 7, 130, 0),
        ("R-Pentomino", 5, 1103, 116),
        ("rabbits", 9, 17331, 1744),
        ("'pi heptomino'", 7, 173, 55),
        ("bheptomino", 7, 148, 28),
        ("gosper-glider-gun", 36, 30, 41),
    ] {
        let populations =
            [0, tick].map(|tick| told(format!("{name} --ticks {tick}"))["population"].clone());
        assert_eq!(populations, [first, last], "{name}");
    }
    for (names, period) in [
        ("block beehive loaf boat", 1),
        ("blinker toad beacon", 2),
        ("pulsar", 3),
        ("glider lwss mwss hwss", 4),
        ("galaxy", 8),
        ("copperhead", 10),
        ("pentadecathlon", 15),
    ] {
        names.split(' ').for_each(|name| assert_eq!(told(name.into())["period"], period, "{name}"));
    }
    sandbox.assert_refuses("life --pattern gilder --json", 1, &["nearest is glider"]);
    sandbox.write("glider", "2o$2o!");
    assert_eq!(told("glider".into())["population"], 4);
}

#[test]
fn rle_on_the_command_line_is_kept_whole_in_the_recipe() {
    let sandbox = Sandbox::new();
    sandbox.run("life --pattern 'x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!' --ticks 5 -o a.gif");
    sandbox.run("remake a.gif -o b.txt");
    assert_eq!(sandbox.text("b.txt"), sandbox.last_grid("life --pattern glider --ticks 5"));
}

#[test]
fn a_file_never_runs_as_another_pattern_in_silence() {
    let sandbox = Sandbox::new();
    for (rule, cells) in [("Conway--", "3o!"), ("Life+", "3o!"), ("Perrier", ".AD!")] {
        sandbox.write("a.rle", format!("x = 3, y = 1, rule = {rule}\n{cells}"));
        sandbox.assert_refuses(
            "life --pattern a.rle --json",
            1,
            &[&format!("line 1: the rule {rule} is unknown")],
        );
    }
    for (name, rule) in
        [("'Pedestrian Life'", "B38/S23"), ("DryLife", "B37/S23"), ("3-4_Life", "B34/S34")]
    {
        let [named, spelt] = [name, rule].map(|rule| {
            sandbox.last_grid(&format!("life --size 32 --seed 1 --ticks 9 --rule {rule}"))
        });
        assert_eq!(named, spelt, "{name}");
    }
}

#[test]
fn a_script_that_adds_cells_is_refused_wherever_it_is() {
    let sandbox = Sandbox::new();
    for file in [
        "#C [[ PASTET 5\n#C PASTE 3o! 9 9 ]]\nx = 3, y = 1\n3o!",
        "[[ PASTE 3o! 9 9 ]]\nx = 3, y = 1\n3o!",
        "x = 3, y = 1\n3o!\n[[ LABEL 0 0 4 \"a b\" PASTE 3o! 9 9 ]]",
        "x = 3, y = 1\n3o! [[ RANDOMIZE2 ]]",
        "[M2]\n#C [[ RANDOMIZE ]]\n***$\n4 0 0 0 1\n",
    ] {
        sandbox.write("a.rle", file);
        sandbox.assert_refuses("life --pattern a.rle --json", 1, &["a.rle", "LifeViewer"]);
    }
    for script in [
        "[[ ZOOM 8 ]] PASTE it",
        "[[ LABEL 0 0 4 \"now PASTE it\" ]]",
        "[[ COLOR PASTE Red KILLGLIDERS ]]",
    ] {
        assert_eq!(grid_of(format!("3o!\n#C {script}").as_bytes(), ""), "***\n");
    }
}

#[test]
fn a_b0_file_has_the_cells_that_its_writer_meant() {
    let (plain, inverted) = ("---\n-*-\n---\n", "***\n*-*\n***\n");
    for (file, flags, wanted) in [
        ("x = 1, y = 1, rule = AntiLife:T3,3\no!", "", inverted),
        ("x = 1, y = 1, rule = AntiLife\no!", "--size 3 --edges wrap", inverted),
        ("x = 1, y = 1, rule = AntiLife:T3,3\no!", "--rule Life", plain),
        ("x = 1, y = 1, rule = Life:T3,3\no!", "--rule AntiLife", plain),
        ("#CXRLE Pos=0,0 Gen=4\nx = 1, y = 1, rule = B03/S23:T3,3\no!", "", plain),
        ("#CXRLE Pos=0,0 Gen=5\nx = 1, y = 1, rule = B03/S23:T3,3\no!", "", inverted),
        ("[M2] (golly 3.3)\n#R AntiLife:T3,3\n$$$$$$$*$\n4 0 1 0 0\n", "", inverted),
        // As we once saved them.
        ("x = 3, y = 3, rule = AntiLife:T3,3\n$bo!", "", plain),
        ("x = 3, y = 3, rule = AntiLife:P3,3\n$bo!", "", plain),
        (
            "[M2] (simfrost)\n#R AntiLife:T3,3\n$$$$$$$*$\n4 0 0 1 0\n5 0 0 2 0\n6 0 3 0 0\n",
            "",
            plain,
        ),
    ] {
        assert_eq!(grid_of(file.as_bytes(), flags), wanted, "{file} {flags}");
    }
    let sandbox = Sandbox::new();
    sandbox.write("a.rle", "x = 1, y = 1, rule = AntiLife:P3,3\no!");
    sandbox.assert_refuses("life --pattern a.rle --json", 1, &["a.rle", "B0", "--edges"]);
}

#[test]
fn a_bounded_grid_is_saved_with_its_cells_and_its_generation() {
    let sandbox = Sandbox::new();
    for rule in ["Life:T9,7", "AntiLife:T9,7", "AntiLife:P9,7", "B03/S23:T9,7", "B03/S23:P9,7"] {
        let soup = format!("life --rule {rule} --seed 1 -q");
        let said = sandbox.run(&format!("{soup} --ticks 3 -o a.rle -o a.mc")).stderr;
        assert_eq!(said.contains("Golly"), rule.contains(":P"), "{rule}");
        for name in ["a.rle", "a.mc"] {
            let resumed = sandbox.last_grid(&format!("life --pattern {name} --ticks 1 -o b.rle"));
            assert_eq!(resumed, sandbox.last_grid(&format!("{soup} --ticks 4")), "{rule} {name}");
            assert!(sandbox.text("b.rle").starts_with("#CXRLE Pos=-4,-3 Gen=4"));
        }
    }
}
