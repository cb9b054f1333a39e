use std::fs;

use crate::{assert_refuses, folder, judge, stderr};

const RIGHT: &str = "3\n1 2\n1 3\n2 3\n";

#[test]
fn every_protocol_grades_the_contestant_and_never_the_jury() {
    let huge = format!("1{}", "0".repeat(5000));
    let outputs: [(&[u8], i32); 11] = [
        (RIGHT.as_bytes(), 0),
        (b"3 1 2 1 3 2 3", 0),
        (b"3\r\n1\r\n2\r\n1\r\n3\r\n2\r\n3\r\n", 0),
        (b"3\n1 3\n1 2\n3 2\n", 1),
        (b"9223372036854775808", 1),
        (huge.as_bytes(), 1),
        (b"", 2),
        (b"NaN", 2),
        (b"\0", 2),
        (b"%s\x1b\xc3\xa9\xff", 2),
        (b"\xff\xfe3\0 \x001\0 \x002\0 \x001\0 \x003\0 \x002\0 \x003\0", 2),
    ];
    for (output, status) in outputs {
        let folder = folder(&[("in", "2\n"), ("ans", if status == 0 { "junk" } else { RIGHT })]);
        fs::write(folder.path().join("out"), output).unwrap();
        let call = |args: &str| {
            judge(&format!("checker {args}")).current_dir(&folder).write_stdin(output).assert()
        };

        let testlib = stderr(&call("testlib in out ans").code(status).stdout(""));
        let message = testlib
            .strip_prefix(["ok ", "wrong answer ", "wrong output format "][status as usize])
            .unwrap();
        let line = message.strip_suffix('\n').unwrap();
        assert!(line.len() <= 250 && line.bytes().all(|byte| (b' '..=b'~').contains(&byte)));

        call("cms in ans out")
            .success()
            .stdout(if status == 0 { "1.0\n" } else { "0.0\n" })
            .stderr(message.to_owned());
        call("kattis in ans ./ case_sensitive space_change_sensitive").code(if status == 0 {
            42
        } else {
            43
        });
        assert_eq!(fs::read_to_string(folder.path().join("judgemessage.txt")).unwrap(), message);
    }
}

#[test]
fn testlib_takes_its_optional_arguments() {
    let folder = folder(&[("in", "1"), ("out", "a -> c"), ("odd", "<&")]);
    let call = |args: &str| judge(&format!("checker {args}")).current_dir(&folder).assert();
    let report = || fs::read_to_string(folder.path().join("report")).unwrap();

    call("--problem pta-7-17 testlib --testset tests in --group 1 out").success();
    call("testlib in missing").code(2);
    call("--problem pta-7-17 testlib in out ans report").success();
    assert_eq!(report(), "1 move, which is optimal.\n");
    for (args, status, outcome) in [
        ("in odd ans report -appes", 2, "presentation-error"),
        ("odd out ans report -APPES", 3, "fail"),
    ] {
        call(&format!("testlib {args}")).code(status);
        let text = report();
        let xml = roxmltree::Document::parse(&text).unwrap();
        assert_eq!(xml.root_element().attribute("outcome"), Some(outcome));
        assert!(xml.root_element().text().unwrap().contains("`<&`"));
    }
}

#[test]
fn the_checkers_own_failure_is_no_verdict() {
    let folder = folder(&[("in", "2"), ("bad", "x"), ("out", RIGHT)]);
    for args in [
        "testlib bad out",
        "testlib in",
        "testlib in out --problem toh",
        "testlib in out ans report extra",
        "--bogus testlib in out",
    ] {
        let message =
            assert_refuses(judge(&format!("checker {args}")).current_dir(&folder), 3, "FAIL ");
        assert!(message.starts_with("FAIL "));
    }
    for args in ["kattis bad ans .", "cms bad ans out", "cms in out", "cms in ans out extra"] {
        assert_refuses(judge(&format!("checker {args}")).current_dir(&folder), 3, "judge: ");
    }
}

#[test]
fn hosts_may_pass_what_they_are_configured_with() {
    let folder = folder(&[("in", "1"), ("out", "1 1 3")]);
    let call = |args: &str| {
        judge(&format!("checker {args}")).current_dir(&folder).write_stdin("1 A D").assert()
    };
    call("cms in ans out outputonly").success().stdout("1.0\n");
    call("kattis in ans . --pegs 4 case_sensitive --names ABCD").code(42);
    call("--names ABCD kattis in ans . --pegs=4").code(42);
    call("kattis in ans . --pegs 4").code(43);
    for flags in ["float_tolerance 1e-6", "--bogus", "--help"] {
        call(&format!("kattis in ans . {flags}")).code(3);
    }
}
