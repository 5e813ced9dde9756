// Who may do what, stated apart from the server's own tables. Each role may do all that those
// before it may. `*` is a world's name, `#` a number and `$` a name.
export const ROLES = ["anyone", "viewer", "editor", "owner", "server"];

const within = (lines: string[]) => lines.map((line) => line.replace(" ", " /worlds/*"));

export const ROUTES = {
  anyone: ["GET /ops", "GET /models", "GET /layouts", "GET /scripts"],
  viewer: [
    "GET /worlds",
    "GET /worlds/*",
    ...within([
      ...["GET /history", "GET /history/authors", "GET /marks", "GET /thumbnail", "GET /socket"],
      ...["GET /scenery", "GET /scenery/groups", "GET /scenery/#", "GET /mesh", "POST /meshes"],
      ...["POST /preview", "POST /checkpoints/#/tiles", "POST /roads"],
      ...["POST /routes", "POST /reach", "POST /points", "POST /tracks", "POST /zones"],
      ...["GET /saved-routes", "GET /saved-routes/#"],
      ...["POST /exports", "GET /jobs/#", "DELETE /jobs/#", "GET /jobs/#/result"],
      ...["GET /floors", "GET /floors/$", "GET /target", "GET /markers"],
    ]),
  ],
  editor: within([
    ...["POST /ops", "POST /batch", "POST /entries", "POST /cancel", "POST /verify"],
    ...["undo", "redo", "lock", "unlock"].flatMap((verb) => [
      `POST /ops/#/${verb}`,
      `POST /history/${verb}`,
    ]),
    ...["POST /uploads", "POST /stamps", "POST /inlay", "POST /inlay/preview", "POST /resample"],
    ...["POST /scripts", "POST /jobs/#/apply", "POST /layouts", "POST /scenery/#/layout"],
    ...["POST /groups", "DELETE /groups/#", "POST /locks", "DELETE /locks/#"],
    ...["POST /checkpoints", "DELETE /checkpoints/#", "PUT /target", "DELETE /target"],
    ...["POST /saved-routes", "PUT /saved-routes/#", "DELETE /saved-routes/#"],
    ...["PUT /floors/$", "DELETE /floors/$", "POST /floors/$/wipe"],
    ...["POST /markers", "PUT /markers/#", "DELETE /markers/#"],
    "POST /study/participants",
    ...["start", "answers", "finish"].map((verb) => `POST /study/participants/#/${verb}`),
  ]),
  owner: [
    "DELETE /worlds/*",
    ...within([
      ...["POST /invites", "GET /invites", "DELETE /invites/#"],
      ...["POST /trash/#/restore", "POST /compact", "POST /backup"],
      ...["PUT /study", "GET /study"],
      ...["scores", "gestures", "answers"].map((table) => `GET /study/${table}.csv`),
      ...["POST /study/participants/#/stop", "POST /study/participants/#/withdraw"],
    ]),
  ],
  server: [
    "PUT /worlds/*",
    ...within([
      ...["POST /import", "POST /import/preview", "POST /release", "PUT /file"],
      ...["POST /duplicate", "POST /rename", "DELETE /trash/#"],
    ]),
  ],
};

export const MESSAGES = {
  viewer: [
    ...["subscribe", "unsubscribe", "presence", "ping"],
    ...["follow_history", "follow_routes", "follow_scenery"],
  ],
  editor: ["step", "end", "undo", "redo", "cancel", "set_floor"],
};
