use tiny_skia::Pixmap;

use super::*;
use crate::engine::notation::{read_cells, read_line};
use crate::engine::oracle::{Random, game};
use crate::engine::render::{Colour, MatchState, Replay, Theme, gif};
use crate::engine::rules::Size;

/// The slow and obvious way: every shape of the SVG in turn, on one canvas, in full colour.
fn painted_whole(view: View, look: Look) -> Pixmap {
    let stage = Stage::new(view.position.size(), look);
    let (width, height) = stage.pixels();
    tile::paint(&stage.drawing(&view), stage.palette.page, stage.scale(), (0..width, 0..height)).unwrap()
}

/// Flat colours are exact. On an edge, the rasteriser's samples fall a little differently, and the blend is rounded.
#[track_caller]
fn assert_shows(pixels: &[u8], view: View, look: Look) {
    let expected = painted_whole(view, look);
    assert_eq!(pixels.len(), expected.data().len());
    let (width, wanted) = (expected.width() as usize, expected.data().as_chunks::<4>().0);
    let mut total = 0;
    for (at, pixel) in pixels.as_chunks::<4>().0.iter().enumerate().filter(|&(at, pixel)| *pixel != wanted[at]) {
        let error = pixel.iter().zip(wanted[at]).map(|(a, b)| a.abs_diff(b)).max().unwrap();
        let around = [at.saturating_sub(width), at, at + width].map(|at| [at.saturating_sub(1), at, at + 1]);
        let is_flat = around.as_flattened().iter().all(|&near| wanted.get(near).is_none_or(|it| *it == wanted[at]));
        let (x, y) = (at % width, at / width);
        assert!(!is_flat && error <= 64, "{pixel:?} for {:?} at {x}, {y} of {view:?} in {look:?}", wanted[at]);
        total += usize::from(error);
    }
    assert!(total < wanted.len() / 2, "off by {total} in all, in {view:?} in {look:?}");
}

/// What a viewer shows at each frame, and for how many hundredths of a second.
fn frames(file: &[u8]) -> Vec<(Vec<u8>, u16)> {
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let mut decoder = options.read_info(file).unwrap();
    let width = usize::from(decoder.width());
    let mut canvas = vec![[0; 4]; width * usize::from(decoder.height())];
    let mut shown = Vec::new();
    while let Some(frame) = decoder.read_next_frame().unwrap() {
        assert_eq!(frame.dispose, gif::DisposalMethod::Keep);
        let [left, top, across] = [frame.left, frame.top, frame.width].map(usize::from);
        for (at, &pixel) in frame.buffer.as_chunks::<4>().0.iter().enumerate().filter(|(_, pixel)| pixel[3] > 0) {
            canvas[(top + at / across) * width + left + at % across] = pixel;
        }
        shown.push((canvas.concat(), frame.delay));
    }
    shown
}

#[test]
fn tiles_add_up_to_the_picture_painted_whole() {
    let mut random = Random::new(13);
    for (round, size) in Size::all().enumerate() {
        let cell_px = [128, 64].get(round).copied().unwrap_or(14 + round as u32);
        let look = Look { theme: Theme::ALL[random.below(2)], cell_px, ..Look::default() };
        let view = View::from(&random.game(size, [99, 99, 9][round % 3]));
        assert_shows(Pixmap::decode_png(&png(view, look).unwrap()).unwrap().data(), view, look);
    }
}

#[test]
fn each_frame_of_a_replay_adds_up_to_the_picture_of_its_position() {
    let (moves, look) = ("12233434474", Look { cell_px: 24, ..Look::default() });
    let frames = frames(&gif(&game(moves), look, Duration::from_millis(500), &Budget::unlimited()).unwrap());
    assert_eq!(frames.len(), moves.len() + 1);
    for (plies, (pixels, delay)) in frames.into_iter().enumerate() {
        assert_shows(&pixels, View::from(&game(&moves[..plies])), look);
        assert_eq!(delay, if plies == moves.len() { 300 } else { 50 });
    }
}

#[test]
fn the_same_picture_is_the_same_file() {
    let file = || png(&game("4455667"), Look::default()).unwrap();
    assert_eq!(file(), file());
}

#[test]
fn so_do_those_of_marks_and_lines_in_any_colours() {
    let mut random = Random::new(14);
    for (round, size) in Size::all().enumerate().filter(|(round, _)| round % 5 == 0) {
        let [red, blue] = [(); 2].map(|()| Some(Colour(random.below(1 << 24) as u32)));
        let look = Look { theme: Theme::ALL[round % 2], cell_px: 51 - round as u32, red, blue };
        let whole = random.quiet_game(size, size.cells() - 9);
        let (position, _) = whole.plies().nth(3).unwrap();
        let view = View::from(&position).with_marks(size.each_cell().filter(|_| random.below(4) == 0));
        let view = view.with_line(whole.moves()[3..].iter().copied()).unwrap();
        assert_shows(Pixmap::decode_png(&png(view, look).unwrap()).unwrap().data(), view, look);
    }
}

#[test]
fn a_replay_may_begin_late_and_points_things_out_at_its_end() {
    let (played, look) = (game("4455"), Look { cell_px: 24, ..Look::default() });
    let (marks, line) = (read_cells("b1 f1", played.size()).unwrap(), read_line("326", &played).unwrap());
    let end = View::from(&played).with_marks(marks.clone()).with_line(line.clone()).unwrap();
    let replay = Replay::from(&played).with_marks(marks).with_line(line).unwrap();
    for (ply, views) in [(3, &[View::from(&game("445")), end][..]), (4, &[end]), (5, &[end])] {
        let frames = frames(&replay.clone().starting_at(ply).gif(look, Duration::ZERO, &Budget::unlimited()).unwrap());
        assert_eq!(frames.len(), views.len());
        frames.iter().zip(views).for_each(|((pixels, _), &view)| assert_shows(pixels, view, look));
    }
}

#[test]
fn a_replay_of_a_match_tells_the_ending_only_in_its_last_frame() {
    let (look, caption) = (Look { cell_px: 24, ..Look::default() }, Caption::default());
    let replay = |state| Replay::from(&game("445")).with_match(state, caption.clone());
    let [waiting, off] = [MatchState::Waiting, MatchState::CalledOff]
        .map(|state| frames(&replay(state).gif(look, Duration::ZERO, &Budget::unlimited()).unwrap()));
    // Blends are rounded to the colours that each file has.
    let differ = |one: &[u8], other: &[u8]| one.iter().zip(other).any(|(a, b)| a.abs_diff(*b) > 64);
    assert!(waiting.iter().zip(&off).map(|(one, other)| differ(&one.0, &other.0)).eq([false, false, false, true]));
    let still = captioned_png(View::from(&game("445")).with_match_state(MatchState::CalledOff), look, &caption);
    let still = Pixmap::decode_png(&still.unwrap()).unwrap();
    assert!(still.data().len() == off[3].0.len() && !differ(still.data(), &off[3].0));
}
