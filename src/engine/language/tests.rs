use std::collections::{BTreeMap, BTreeSet};

use super::catalogue::{BUILT_IN, variables};
use super::*;

/// The text of each message in a file.
fn messages(fluent: &str) -> BTreeMap<&str, String> {
    let (mut messages, mut key) = (BTreeMap::<_, String>::new(), "");
    for line in fluent.lines().filter(|line| !line.starts_with('#') && !line.is_empty()) {
        let text = match line.split_once(" =").filter(|_| !line.starts_with(' ')) {
            Some((name, text)) => {
                key = name;
                assert!(!messages.contains_key(key), "{key} is defined twice");
                text
            }
            None => line,
        };
        *messages.entry(key).or_default() += text;
    }
    messages
}

/// The arguments that a message uses, itself or through its phrases.
fn arguments(key: &str, messages: &BTreeMap<&str, String>) -> BTreeSet<String> {
    let text = messages.get(key).unwrap_or_else(|| panic!("there is no {key}"));
    let phrases = text.split(['{', '(']).filter_map(|part| part.trim_start().split([' ', ')']).next());
    let inherited = phrases.filter(|name| name.starts_with("phrase-")).flat_map(|name| arguments(name, messages));
    variables(text).into_iter().map(String::from).chain(inherited).collect()
}

#[test]
fn every_language_has_every_message_with_the_same_arguments() {
    let outline = |fluent| {
        let all = messages(fluent);
        let sentences = all.keys().filter(|key| !key.starts_with("phrase-"));
        // Every message about a move has both sides, and a translation may need either.
        let values = |key| arguments(key, &all).into_iter().filter(|name| name != "side" && name != "opponent");
        sentences.map(|&key| (key, values(key).collect())).collect::<BTreeSet<(_, Vec<_>)>>()
    };
    let english = outline(BUILT_IN[0].1);
    for (tag, fluent) in BUILT_IN {
        assert_eq!(Languages::default().get(tag).tag(), tag);
        assert_eq!(Vec::from_iter(outline(fluent).symmetric_difference(&english)), Vec::<&(_, _)>::new(), "{tag}");
    }
}

#[test]
fn a_tag_falls_back_to_its_language_and_then_to_english() {
    let tags = ["pt-BR", "PT_br", " de-AT-1996 ", "fr_CA.UTF-8", "es,en;q=0.8", "xx", "", "español", "-es"];
    let found = tags.map(|tag| Languages::default().get(tag).tag().to_owned());
    assert_eq!(found, ["pt", "pt", "de", "fr", "es", "en", "en", "en", "en"]);
}

#[test]
fn an_added_file_overrides_its_messages_and_leaves_the_rest() {
    let mut languages = Languages::default();
    languages.add("pt-PT", "\u{feff}caption-to-move = Joga { $name }.\r\n").unwrap();
    languages.add("nl", "caption-to-move = { $name } is aan zet.").unwrap();
    languages.add("en", "caption-draw = A tie.").unwrap();
    let message = Message::new("caption-to-move").with("name", "Ann").then(Message::new("caption-draw"));
    assert_eq!(
        ["pt-pt", "pt-BR", "nl-BE", "xx"].map(|tag| languages.get(tag).say(&message)),
        [
            "Joga Ann. O tabuleiro está cheio: empate.",
            "Vez de Ann. O tabuleiro está cheio: empate.",
            "Ann is aan zet. The board is full: a draw.",
            "Ann to move. A tie.",
        ]
    );
}

#[test]
fn a_faulty_file_is_refused_with_its_cause() {
    let refusal = |tag, fluent| Languages::default().add(tag, fluent).unwrap_err();
    assert!(matches!(refusal("nl", "a = b\nc d\n"), LanguageError::Syntax { line: 2, .. }));
    assert_eq!(refusal("nl", "caption-to-move = { $nmae }"), LanguageError::UnknownArgument("nmae".into()));
    assert_eq!(refusal("my notes", ""), LanguageError::Tag("my notes".into()));
}
