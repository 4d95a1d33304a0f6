// The server's limits on what a player types.

export const NAME_MAX = 24;
export const PASSWORD_MAX = 64;
export const MESSAGE_MAX = 200;
