//! The player on a real terminal.

use std::io::{self, Write};
use std::time::{Duration, Instant};

use anstream::{AutoStream, ColorChoice};
use crossterm::cursor::{Hide, MoveTo, Show};
use crossterm::event::{self, Event, KeyEventKind};
use crossterm::style::Print;
use crossterm::terminal::{
    self, Clear, ClearType, DisableLineWrap, EnableLineWrap, EnterAlternateScreen,
    LeaveAlternateScreen,
};
use crossterm::{execute, queue};

use super::player::Player;
use crate::draw::Room;
use crate::interrupt;

/// How soon a signal is noticed.
const IDLE: Duration = Duration::from_millis(100);

/// The whole terminal, which is given back when this is dropped.
struct Screen;

impl Screen {
    fn take() -> io::Result<Screen> {
        interrupt::defer()?;
        terminal::enable_raw_mode()?;
        let screen = Screen;
        execute!(io::stdout(), EnterAlternateScreen, Hide, DisableLineWrap)?;
        Ok(screen)
    }

    fn draw(&self, player: &mut Player<'_>) -> io::Result<()> {
        let size = terminal::size().ok().filter(|&(columns, rows)| columns > 0 && rows > 0);
        let (columns, rows) = size.unwrap_or((80, 24));
        let is_plain = AutoStream::choice(&io::stdout()) == ColorChoice::Never;
        let mut frame = Vec::new();
        for (row, line) in
            (0..).zip(player.screen(Room { columns: columns.into(), rows: rows.into() })?)
        {
            let line =
                if is_plain { anstream::adapter::strip_str(&line).to_string() } else { line };
            queue!(frame, MoveTo(0, row), Clear(ClearType::CurrentLine), Print(line))?;
        }
        io::stdout().write_all(&frame)?;
        io::stdout().flush()
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        let _ = execute!(io::stdout(), EnableLineWrap, Show, LeaveAlternateScreen);
        let _ = terminal::disable_raw_mode();
    }
}

pub fn play(mut player: Player<'_>) -> io::Result<()> {
    let screen = Screen::take()?;
    let mut last_tick = Instant::now();
    screen.draw(&mut player)?;
    while !interrupt::is_requested() {
        let until_tick = player.pace().map(|pace| pace.saturating_sub(last_tick.elapsed()));
        if until_tick == Some(Duration::ZERO) {
            player.tick();
            last_tick = Instant::now();
        } else if !event::poll(until_tick.unwrap_or(IDLE).min(IDLE))? {
            continue;
        } else if let Event::Key(key) = event::read()?
            && key.kind != KeyEventKind::Release
            && !player.press(key)
        {
            break;
        }
        screen.draw(&mut player)?;
    }
    Ok(())
}
