// A checker for the water jug puzzle (POJ 3414). It accepts any optimal plan.
//
//   TESTLIB  checker INPUT OUTPUT ANSWER                 exit 0 right, 1 wrong, 2 malformed
//   HUSTOJ   checker INPUT ANSWER OUTPUT                 exit 0 right, 1 not
//   KATTIS   checker INPUT ANSWER FEEDBACK_DIR < OUTPUT  exit 42 right, 43 not
//
// Exit 3 means an error in the judge's files.

#include <algorithm>
#include <cctype>
#include <cstdlib>
#include <fstream>
#include <iomanip>
#include <iostream>
#include <queue>
#include <string>
#include <utility>
#include <vector>
using namespace std;

enum Judge { TESTLIB, HUSTOJ, KATTIS };
const Judge JUDGE = TESTLIB;

enum Verdict { ACCEPTED, WRONG_ANSWER, MALFORMED, CANNOT_JUDGE };
typedef pair<Verdict, string> Outcome;
typedef pair<int, int> Levels;

const vector<string> OPS = {"FILL(1)", "FILL(2)", "DROP(1)", "DROP(2)", "POUR(1,2)", "POUR(2,1)"};
const int MAX_CAPACITY = 100, IMPOSSIBLE = -1;
const long long MAX_STEPS = 100000;  // A longer output is wrong, and may be infinite.
const int MAX_WHITESPACE = 1 << 24;      // So is a longer run of whitespace.
int a, b, c;

Levels apply_op(size_t op, Levels levels) {
    int x = levels.first, y = levels.second, right = min(x, b - y), left = min(y, a - x);
    Levels results[] = {{a, y}, {x, b}, {0, y}, {x, 0}, {x - right, y + right}, {x + left, y - left}};
    return results[op];
}

bool is_goal(Levels levels) { return levels.first == c || levels.second == c; }

// Returns the optimal step count, by breadth-first search.
int run_bfs() {
    vector<vector<int>> steps(a + 1, vector<int>(b + 1, IMPOSSIBLE));
    queue<Levels> frontier;
    steps[0][0] = 0;
    for (frontier.push({0, 0}); !frontier.empty(); frontier.pop()) {
        Levels levels = frontier.front();
        int depth = steps[levels.first][levels.second];
        if (is_goal(levels)) return depth;
        for (size_t op = 0; op < OPS.size(); op++) {
            Levels next = apply_op(op, levels);
            if (steps[next.first][next.second] != IMPOSSIBLE) continue;
            steps[next.first][next.second] = depth + 1;
            frontier.push(next);
        }
    }
    return IMPOSSIBLE;
}

bool starts_line;  // Whether a line ended before the last token that was read, or the output did.

// Returns the next token, or "" at the end of the input.
string read_token(istream& in) {
    starts_line = false;
    for (int skipped = 0; isspace(in.peek()); in.get()) {
        if (in.peek() == '\n' || in.peek() == '\r') starts_line = true;
        if (++skipped > MAX_WHITESPACE) return "too-much-whitespace";
    }
    string token;
    in >> setw(38) >> token;
    if (token.empty()) starts_line = true;
    return token;
}

// Returns OPS.size() if `token` is not an operation.
size_t find_op(const string& token) { return find(OPS.begin(), OPS.end(), token) - OPS.begin(); }

bool is_count(const string& token) {
    bool digits = !token.empty() && token.find_first_not_of("0123456789") == string::npos;
    return digits && (token[0] != '0' || token == "0");
}

// Returns whether `token` is alone on its line and can start an answer. Consumes the next token.
bool starts_an_answer(const string& token, istream& in) {
    if (!starts_line || (token != "impossible" && !is_count(token))) return false;
    read_token(in);
    return starts_line;
}

// Quotes the contestant's `token`, with its non-printable bytes replaced.
string quote_token(string token) {
    replace_if(token.begin(), token.end(), [](char byte) { return byte < '!' || byte > '~'; }, '?');
    return token.empty() ? "the end of the output" : '"' + token + '"';
}

Outcome check_output(istream& output, int shortest) {
    string token = read_token(output);
    if (token.compare(0, 3, "\xEF\xBB\xBF") == 0) {  // A byte order mark.
        token = token.size() > 3 ? token.substr(3) : read_token(output);
    }
    if (token == "impossible") {
        if (shortest != IMPOSSIBLE) return {WRONG_ANSWER, "the puzzle can be solved"};
        token = read_token(output);
    } else {
        if (!is_count(token)) return {MALFORMED, "expected a count, found " + quote_token(token)};
        long long claimed = min(strtoll(token.c_str(), nullptr, 10), MAX_STEPS);
        token = read_token(output);
        if (!starts_line && find_op(token) == OPS.size()) {
            return {MALFORMED, "the count is followed on its line by " + quote_token(token)};
        }
        if (shortest == IMPOSSIBLE) return {WRONG_ANSWER, "the puzzle is impossible"};
        Levels levels(0, 0);
        for (long long step = 0; step < claimed; step++, token = read_token(output)) {
            if (find_op(token) == OPS.size()) {
                bool are_too_few = token.empty() || starts_an_answer(token, output);
                return {are_too_few ? WRONG_ANSWER : MALFORMED,
                        "expected an operation, found " + quote_token(token)};
            }
            levels = apply_op(find_op(token), levels);
        }
        if (find_op(token) < OPS.size()) return {WRONG_ANSWER, "there are too many operations"};
        if (!is_goal(levels)) return {WRONG_ANSWER, "neither pot ends with " + to_string(c)};
        if (claimed != shortest) return {WRONG_ANSWER, "the optimal step count is " + to_string(shortest)};
    }
    if (!token.empty()) return {MALFORMED, "extra output: " + quote_token(token)};
    return {ACCEPTED, "ok"};
}

Outcome judge_files(char** files) {
    ifstream input(files[0]);
    bool is_read = input >> a >> b >> c && read_token(input).empty();
    if (!is_read || min({a, b, c}) < 0 || max(a, b) > MAX_CAPACITY) {
        return {CANNOT_JUDGE, "the input must be one puzzle, A B C, in the problem's range"};
    }
    int shortest = run_bfs();
    if (JUDGE == KATTIS) return check_output(cin, shortest);

    // If the files were given in another order, the jury's answer would be accepted for everyone.
    ifstream output(files[JUDGE == TESTLIB ? 1 : 2]), answer(files[JUDGE == TESTLIB ? 2 : 1]);
    if (check_output(answer, shortest).first != ACCEPTED) {
        return {CANNOT_JUDGE, "the jury's answer is not correct: are the files in the correct order?"};
    }
    return check_output(output, shortest);
}

int main(int argc, char** argv) {
    if (argc < 4) {
        cerr << "expected three arguments: see the top of this checker's source\n";
        return CANNOT_JUDGE;
    }
    Outcome outcome = judge_files(argv + 1);
    cerr << outcome.second << '\n';
    // DMOJ shows the student what is on standard output.
    if (JUDGE == TESTLIB && outcome.first != ACCEPTED) cout << outcome.second;
    if (JUDGE == TESTLIB || outcome.first == CANNOT_JUDGE) return outcome.first;
    if (JUDGE == HUSTOJ) return outcome.first == ACCEPTED ? 0 : 1;
    ofstream(string(argv[3]) + "/judgemessage.txt") << outcome.second << '\n';
    return outcome.first == ACCEPTED ? 42 : 43;
}
