//! Scripts that read a page as a visitor sees it.

/// The puzzle as it reads, with `_` for a hidden letter.
pub const PUZZLE: &str = "[...document.querySelectorAll('#board .word')]
    .map(word => [...word.children].map(cell => cell.innerText || '_').join('')).join(' ')";

/// The large figure of each seat, by name.
pub const SCORES: &str = "Object.fromEntries([...document.querySelectorAll('#scores li')].map(li =>
    [li.querySelector('.name').innerText, +li.querySelector('.score').innerText.replace(/\\D/g, '')]))";

/// The label of whatever is drawn at the pointer's tip, once the wheel is still.
pub const AT_THE_POINTER: &str = "(() => {
    if (document.querySelector('#wheel').className) return null;
    document.querySelector('#wheel').scrollIntoView();
    const { left, width, top, height } = document.querySelector('#pointer').getBoundingClientRect();
    const drawn = document.elementFromPoint(left - width / 4, top + height / 2);
    return drawn.closest('.sector').textContent;
})()";

/// Counts in `spins` the times that the wheel starts to turn.
pub const COUNT_SPINS: &str = "spins = 0;
    new MutationObserver(() => spins += document.querySelectorAll('#wheel.spinning').length)
        .observe(document.querySelector('#wheel'), { attributeFilter: ['class'] })";

pub fn text_of(selector: &str) -> String {
    format!("document.querySelector({selector:?}).innerText")
}

pub fn texts_of(selector: &str) -> String {
    format!("[...document.querySelectorAll({selector:?})].map(element => element.textContent)")
}

pub fn is_visible(selector: &str) -> String {
    format!("document.querySelector({selector:?}).checkVisibility()")
}

/// The wedge between the marks of `300 | >$1,450< | 800`.
pub fn landing_in(line: &str) -> Option<&str> {
    Some(line.split_once('>')?.1.split_once('<')?.0)
}
