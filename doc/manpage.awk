# Copies the manual page, putting what `PROGRAM help` says in place of the line @COMMANDS@.
# With no program, as in a cross-build, the line is dropped.

function roff(text) {
    gsub(/\\/, "\\e", text)
    gsub(/-/, "\\-", text)
    gsub(/'/, "\\(aq", text)
    return "\\&" text
}

# Help has two columns, parted by two spaces or a line break. Each option is described once.
function add_command(name,    help, line, section, columns, count, names, term) {
    help = program " help " name
    while ((help | getline line) > 0) {
        if (sub(/^Usage: /, "", line)) {
            print ".TP\n\\fB" roff(line) "\\fR"
        } else if (line ~ /^[A-Z]/) {
            section = line
        } else if (sub(/^ +/, "", line) && section == "") {
            print roff(toupper(substr(line, 1, 1)) substr(line, 2)) "."
        } else if (line != "" && section == "Options:") {
            count = split(line, columns, /  +/)
            if (line ~ /^--/) {
                term = columns[1]
                names = names (names ? ", " : "") substr(term, 1, index(term " ", " ") - 1)
            }
            if ((count > 1 || line !~ /^--/) && !described[term, columns[count]]++)
                options = options ".TP\n\\fB" roff(term) "\\fR\n" roff(columns[count]) "\n"
        } else if (line != "") {
            if (names)
                print ".br\nOptions: " roff(names) "."
            print ".br\nExample: \\fB" roff(line) "\\fR"
        }
    }
    close(help)
}

function add_commands(    overview, line, words, count) {
    overview = program " help"
    print ".SH COMMANDS\n.nh\n.ad l"
    while ((overview | getline line) > 0) {
        if (line ~ /^  [a-z]/ && split(line, words, " ")) {
            add_command(words[1])
            count++
        }
    }
    if (!count)
        exit 1
    printf ".SH OPTIONS\n%s", options
}

$0 != "@COMMANDS@" { print }
$0 == "@COMMANDS@" && program { add_commands() }
