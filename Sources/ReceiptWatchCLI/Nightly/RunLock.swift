import Foundation

/// Makes a second run on the same history wait for the first, for as long as this is kept.
final class RunLock {
    /// SQLite has locks of its own on the history, so this one is on a file beside it.
    static let ending: String = ".lock"

    private let descriptor: Int32

    init(history: String) throws(Failure) {
        // A source's command must not inherit it, or one that outlives a killed run would keep the next one waiting.
        descriptor = open(history + Self.ending, O_RDWR | O_CREAT | O_CLOEXEC, 0o666)
        guard descriptor >= 0 else { throw Failure(path: history + Self.ending) }
        guard flock(descriptor, LOCK_EX | LOCK_NB) != 0, errno == EWOULDBLOCK else { return }
        Terminal.complain("another run is using \(history); waiting for it")
        while flock(descriptor, LOCK_EX) != 0, errno == EINTR {}
    }

    deinit { if descriptor >= 0 { close(descriptor) } }
}
