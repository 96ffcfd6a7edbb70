//! The WebAssembly module of the page. Requests and replies are JSON, and `page/messages.ts` is
//! generated from their types. Amounts are strings, because JavaScript rounds numbers above 2⁵³.

mod check;
mod explain;
mod field_error;
mod grade;
mod output_table;
mod play;
mod protocol;
mod puzzle_form;
mod run_log;
mod url_fragment;

use std::cell::RefCell;

thread_local! {
    /// The request, which is then replaced by the reply.
    static MESSAGE: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
}

/// Sets the message's length, and returns its address for the page to write or read.
#[allow(unsafe_code, reason = "no other symbol has this name")]
#[unsafe(no_mangle)]
extern "C" fn pots_message(len: usize) -> *mut u8 {
    MESSAGE.with_borrow_mut(|message| {
        message.resize(len, 0);
        message.as_mut_ptr()
    })
}

/// Replaces the request with its reply, and returns the reply's length.
#[allow(unsafe_code, reason = "no other symbol has this name")]
#[unsafe(no_mangle)]
extern "C" fn pots_reply() -> usize {
    MESSAGE.with_borrow_mut(|message| {
        *message = protocol::handle_message(message);
        message.len()
    })
}
