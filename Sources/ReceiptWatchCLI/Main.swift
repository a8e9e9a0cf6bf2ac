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
