// All that a crowd has been told, set side by side as it comes.
import assert from "node:assert/strict";

export class Ledger {
  /** By revision. */
  readonly hashes = new Map();
  /** By revision: the request that made it, and its ack. */
  readonly edits = new Map();
  newest = 0;
  readonly counts = { resends: 0, refusals: 0, refreshed: 0, rejoins: 0, compared: 0, replays: 0 };
  /** By revision and then by tile: the first fingerprint that anyone had of it. */
  private readonly holdings = new Map();

  noteFrame({ revision, hash }) {
    assert.equal(hash, this.hashes.get(revision) ?? hash, `two hashes for revision ${revision}`);
    this.hashes.set(revision, hash);
    this.newest = Math.max(this.newest, revision);
  }

  /** Every step and flip that a crowd sends makes one revision. */
  noteEdit(request, ack) {
    assert.ok(!this.edits.has(ack.revision), `two edits were given revision ${ack.revision}`);
    this.edits.set(ack.revision, { request, ack });
    this.newest = Math.max(this.newest, ack.revision);
  }

  /** What someone held after a complete frame. */
  noteHoldings(revision, fingerprints) {
    if (!this.holdings.has(revision)) this.holdings.set(revision, new Map());
    const known = this.holdings.get(revision);
    for (const [key, fingerprint] of fingerprints) {
      if (!known.has(key)) known.set(key, fingerprint);
      else if (known.get(key) === fingerprint) this.counts.compared++;
      else assert.fail(`two clients differ in ${key} at revision ${revision}`);
    }
  }

  /** A revision that nobody was acknowledged for is an edit applied twice, or refused in error. */
  assertAccountsFor(revision) {
    assert.equal(this.newest, revision);
    assert.equal(this.edits.size, revision, "revisions and acknowledged edits differ in number");
  }
}
