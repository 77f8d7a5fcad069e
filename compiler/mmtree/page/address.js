// The position lives in the address: #tree=classic/minimax&view=watch&secret=3632&history=1122=1,0+1344=0,1

export function readAddress() {
  const fields = new URLSearchParams(location.hash.slice(1));
  return {
    tree: fields.get("tree"),
    view: fields.get("view"),
    secret: fields.get("secret") ?? "",
    history: (fields.get("history")?.match(/\S+/g) ?? []).map(readTurn),
  };
}

/** A word that is no turn is kept whole, as a guess that no tree makes. */
function readTurn(word) {
  const [, guess, black, white] = word.match(/^(\w+)=(\d),(\d)$/) ?? [, word];
  return [guess, [Number(black), Number(white)]];
}

export function addressOf({ tree, view, secret, history }) {
  const turns = history.map(([guess, reply]) => `${guess}=${reply}`).join(" ");
  const fields = Object.entries({ tree, view, secret, history: turns }).filter(([, value]) => value);
  // These three need no escape, and people read them.
  return `#${new URLSearchParams(fields)}`.replace(/%2F|%3D|%2C/g, decodeURIComponent);
}
