import Foundation
import ReceiptWire

@main
enum Main {
    static let version: String = "0.2.0"

    static func main() {
        // A closed pipe is then an error from write, which can be handled, rather than sudden death.
        signal(SIGPIPE, SIG_IGN)
        let status = withExtendedLifetime(OutputFile.removeUnfinishedOnInterrupt()) {
            run(Array(CommandLine.arguments.dropFirst()))
        }
        OutputFile.removeUnfinished()
        exit(status.rawValue)
    }

    private static func run(_ arguments: [String]) -> ExitStatus {
        do {
            switch try Request(arguments, commands: Command.all) {
            case .help(let text):
                try Terminal.show(text)
                return .clean
            case .run(let command, let flags, let operands):
                let settings = try Settings(command: command, flags: flags, operands: operands, clock: Instant(Date()))
                return try command.perform(settings)
            }
        } catch is ClosedPipe {
            return .incomplete
        } catch {
            Terminal.complain("\(error)")
            return .incomplete
        }
    }
}

enum ExitStatus: Int32 {
    case clean = 0
    case findings = 1
    /// The job could not be done in full.
    case incomplete = 2
}

/// Something that the user has to put right.
struct Failure: Error, CustomStringConvertible {
    let description: String

    init(_ description: String) { self.description = description }
}
