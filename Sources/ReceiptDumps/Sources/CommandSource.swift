import ReceiptWire

/// The output of a command, such as a database's client.
package struct CommandSource: RecordSource {
    package let name: String
    package let partitionDay: Day?
    private let words: [String]
    private let folder: String?
    private let secondsAllowed: Int
    private let showErrors: @Sendable (String) -> Void

    /// - Parameters:
    ///   - name: What reports call its output.
    ///   - words: The program and its arguments. They may hold a password, so no message has more than the first.
    ///   - folder: Where it runs.
    ///   - day: The day that it is asked for.
    ///   - secondsAllowed: After so long it is killed.
    ///   - showErrors: Gets what it wrote to its standard error, if it fails. That may quote rows, so no report has it.
    package init(
        name: String, words: [String], in folder: String?, day: Day?, secondsAllowed: Int,
        showErrors: @escaping @Sendable (String) -> Void
    ) {
        self.name = name
        self.words = words
        self.folder = folder
        partitionDay = day
        self.secondsAllowed = secondsAllowed
        self.showErrors = showErrors
    }

    /// A small app has days without records.
    package var mustHoldRecords: Bool { false }

    package func open() throws(DumpError) -> any ByteStream {
        let program = words.first?.prefix { $0 != " " && $0 != "=" } ?? ""
        return try CommandStream(words, in: folder, timeLimit: .seconds(secondsAllowed)) { failure in
            switch failure {
            case .notFound:
                return DumpError("the command \(program) was not found; install it, or give its full path")
            case .tookTooLong:
                return DumpError(
                    "the command \(program) was stopped after \(secondsAllowed.counting("second")); "
                        + "make it faster, or give a source a higher time-limit")
            case .failed(let status, let errors):
                showErrors(errors)
                return DumpError("the command \(program) ended with status \(status); see the run's standard error")
            }
        }
    }
}
