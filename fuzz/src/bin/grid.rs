//! A grid that is read is written back in a form that reads the same, and an error is one plain line.
//!
//! The input is a grid. It may begin with a size and symbols, separated by commas and ended by a NUL.
#![no_main]

use fourinarow::notation::{GridForm, Layout, read_grid_as, write_grid};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let (settings, grid) = text.split_once('\0').unwrap_or(("", text));
    let mut settings = settings.split(',');
    let mut form = GridForm::default();
    form.size = settings.next().and_then(|size| size.parse().ok());
    form.symbols = settings.map(String::from).collect();

    for layout in [Layout::RowsDown, Layout::RowsUp, Layout::ColumnsUp, Layout::ColumnsDown] {
        form.layout = layout;
        match read_grid_as(grid, &form) {
            Ok(game) => {
                let position = game.position();
                let mut plain = GridForm::default();
                (plain.size, plain.first) = (Some(position.size()), Some(position.first()));
                assert_eq!(read_grid_as(&write_grid(position).join("/"), &plain).unwrap().position(), position);
            }
            Err(error) => assert!(!error.to_string().contains(char::is_control)),
        }
    }
});
