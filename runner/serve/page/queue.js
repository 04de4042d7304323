// Runs jobs one after another, so that a read cannot overtake a write.

export function queue() {
  /** @type {Promise<unknown>} */
  let last = Promise.resolve();
  /**
   * @template T
   * @param {() => Promise<T>} job
   */
  return (job) => {
    const done = last.then(job);
    last = done.catch(() => {});
    return done;
  };
}

/** For the workspace's files: a late read would take the student's own save for an outside edit. */
export const inTurn = queue();
