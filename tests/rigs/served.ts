// A world for one test alone, on a server that a suite shares.

let count = 0;

/** Makes it under a new name. The routes that its functions take begin after its own path. */
export async function newWorld(server, recipe = { size: [65, 65] }) {
  const name = `w${++count}`;
  const path = `worlds/${name}`;
  await server.ok("PUT", path, recipe);
  const post = (route, body = {}, options = {}) => server.ok("POST", path + route, body, options);
  return {
    name,
    path,
    post,
    get: (route = "", options = {}) => server.ok("GET", path + route, undefined, options),
    /** As `post`, but gives the whole reply, which may be a refusal. */
    ask: (route, body = {}) => server.call("POST", path + route, body),
    remove: (route) => server.ok("DELETE", path + route),
    /** Gives a new invite's token. */
    link: async (role) => (await post("/invites", { role })).token,
  };
}
