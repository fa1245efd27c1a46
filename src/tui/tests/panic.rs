//! A panic in a background thread gives the terminal back. The test runs itself again in a pseudo-terminal to see that.

use std::io::Read;

use portable_pty::{CommandBuilder, PtySize, native_pty_system};

#[test]
fn a_panic_in_any_thread_gives_the_terminal_back() {
    if std::env::var_os("LINEFIT_IN_TERMINAL").is_some() {
        let _screen =
            crate::tui::terminal::Screen::open(&std::sync::mpsc::channel().0, crate::tui::Graphics::Auto).unwrap();
        let _ = std::thread::spawn(|| panic!("on purpose")).join();
        unreachable!("the panic ends the process");
    }
    let pair = native_pty_system().openpty(PtySize::default()).unwrap();
    let script = "before=$(stty -g); \"$0\" --nocapture a_panic_in_any_thread; echo status $?; [ $(stty -g) = $before ] && echo restored";
    let mut command = CommandBuilder::new("bash");
    command.args(["-c", script, &std::env::current_exe().unwrap().to_string_lossy()]);
    command.env("LINEFIT_IN_TERMINAL", "1");
    let mut shell = pair.slave.spawn_command(command).unwrap();
    drop(pair.slave);
    let (mut output, mut terminal) = (Vec::new(), vt100::Parser::new(200, 200, 0));
    pair.master.try_clone_reader().unwrap().read_to_end(&mut output).unwrap();
    shell.wait().unwrap();
    terminal.process(&output);
    let (screen, text) = (terminal.screen(), terminal.screen().contents());
    assert!(["on purpose", "status 101", "restored"].iter().all(|words| text.contains(words)), "{text}");
    assert!(!screen.alternate_screen() && screen.mouse_protocol_mode() == vt100::MouseProtocolMode::None);
}
