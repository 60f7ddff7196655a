/** What an agent is told, by the server and in the project's own instructions. */
export const INSTRUCTIONS = `Refactor with these tools in place of retyping code: you choose the lines and the names, and an engine that keeps behaviour moves them.

1. \`find_smells\` lists long functions, duplicates and tangled conditionals.
2. \`get_options\` shows the ways to fix one, and the line ranges that can safely move. Choose the cuts that a maintainer would make.
3. Name each new function for its purpose, in the words of its file.
4. \`apply_fixes\` takes many fixes at once, runs the tests once, and reverts what fails. Line numbers and option ids are those of the code as it is before the call.
5. After edits of your own, \`verify_changes\` compares old and new behaviour. \`undo\` takes back the last \`apply_fixes\`.`;
