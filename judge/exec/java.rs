//! The names that Java insists on.

use regex_lite::Regex;

/// Comments and literals, which are skipped, and then all that matters to the names.
const TOKENS: &str = r#"(?xs)
    //[^\n]* | /\*.*?\*/ | """.*?""" | "(?:\\.|[^"\\])*" | '(?:\\.|[^'\\])*'
    | \bpackage \s+ (?<package>[^\s;/\\]+)
    | (?<public>\bpublic \s+ (?:(?:final|abstract|strictfp|sealed)\s+)*)?
      \b(?:class|interface|enum|record) \s+ (?<class>[^\s{<(/\\]+)
    | (?<main>\bvoid \s+ main \s* \()
    | [{}]"#;

#[derive(Debug, PartialEq, Eq)]
pub struct Names {
    /// What the source file must be called.
    pub file: String,
    /// The class to run.
    pub main: String,
}

pub fn names(source: &str) -> Names {
    let (mut package, mut public, mut main) = (String::new(), None, None);
    let (mut class, mut depth) = ("Main", 0);
    for token in Regex::new(TOKENS).expect("the pattern is a constant").captures_iter(source) {
        if let Some(name) = token.name("package") {
            package = format!("{}.", name.as_str());
        } else if let Some(name) = token.name("class").filter(|_| depth == 0) {
            class = name.as_str();
            public = public.or(token.name("public").map(|_| class));
        } else if token.name("main").is_some() && (main.is_none() || public == Some(class)) {
            main = Some(class);
        }
        depth += i32::from(&token[0] == "{") - i32::from(&token[0] == "}");
    }
    let main = main.or(public).unwrap_or(class);
    Names { file: format!("{}.java", public.unwrap_or(main)), main: package + main }
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_public_class_names_the_file_and_the_class_with_main_is_run() {
        let cases = [
            (
                "// public class Old\npublic final class Hanoi { void main(String[] a) {} }",
                "Hanoi",
                "Hanoi",
            ),
            ("class Peg { public class In {} } class Go { static void main () {} }", "Go", "Go"),
            (
                "package a.b; public class P<T> { String s = \"}\"; } class M { void main(",
                "P",
                "a.b.M",
            ),
            ("", "Main", "Main"),
        ];
        for (source, file, main) in cases {
            let names = super::names(source);
            assert_eq!((names.file, names.main.as_str()), (format!("{file}.java"), main));
        }
    }
}
