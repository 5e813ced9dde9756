// The server words a refusal for scripts, by the fields of a request. These say what to do in the page.

/**
 * What to look for, and what takes its place. `$&` keeps it. A code is too broad to choose by:
 * `invalid` alone has hundreds of causes. A test finds each of these phrases in the server's source.
 */
export const REMEDIES: [RegExp, string][] = [
  [/would take the ground .*height bounds.*/, "$&. Do less, or widen them with the Bounds tool"],
  [/the ground already reaches from .*/, "$&. Widen the bounds, or level the ground first"],
  [/found no ground that is dry, free and level enough/, "$&. Try another place, or a larger one"],
  [/no route: every way .*/, "$&. Allow a steeper grade, or move a pin"],
  [/no route: .* is (walled in|on|in|under) .*/, "$&. Move the pin"],
  [/(crosses|would cross|is on) a void.*/, "$&. Keep to ground that has heights"],
  [
    /'outer' \((.*?)\) is too large:.*/,
    "a radius of $1 is too large for this world. Make it smaller",
  ],
  [
    /'at' has too many dabs.*/,
    "that is too much at once. Use a smaller brush, or drag more slowly",
  ],
  [/the gesture is too large.*|'to' is too far from.*/, "that is too far. Make a shorter drag"],
  [/'path' is too much for one step.*/, "that is too much at once. Make it shorter, or narrower"],
  [/give 'at' and 'outer'$/, "brush a part at a time"],
  [/'steps' (must be at most \d+ for so much ground)/, "“Steps” $1"],
  [
    /'min_(slope|height)' (.*) must not exceed 'max_\w+'/,
    "the least $1 $2 must not exceed the greatest",
  ],
  [/'min' (\(.*?\) must (?:be below|not exceed)) 'max'/, "the lowest $1 the highest"],
  [/make it wider, or its 'line' shorter/, "make it wider, or shorter"],
  [/this needs an \w+'s link, and yours is for the role .*/, "$&. Ask an owner for one"],
  [/the study allows (only .* just now|no undo)/, "$&. The experimenter moves it on"],
  [/the job ran out of memory.*/, "$&. Take a smaller part"],
  [/(the job was stopped at its time limit.*?);.*/, "$1. Take a smaller part"],
  [
    /the script was stopped for using.*|the script was stopped after.*/,
    "$&. Have it do less at a time",
  ],
  [/the line is (over .* cells long|too long for one row)/, "$&. Make it shorter"],
  [/this upload may be at most .*/, "$&. Crop it, or compress it, first"],
  [
    /the world has no (object or group|checkpoint|saved route) \d+$/,
    "someone has just removed that",
  ],
  [/the server is stopping$|the world cannot be opened just now$/, "$&. Try again in a moment"],
];

/** For when the server has said nothing. */
const OWN_REMEDIES: [RegExp, string][] = [
  [/The server could not be reached\.$/, "$& Check the connection, and try again."],
  [/The server answered with status \d+\.$/, "$& Try again in a moment."],
];

export function withRemedy(message: string): string {
  // What ends as a sentence is the page's own, or has been through here before.
  const remedies = message.endsWith(".") ? OWN_REMEDIES : REMEDIES;
  const remedy = remedies.find(([pattern]) => pattern.test(message));
  return remedy ? message.replace(...remedy) : message;
}
