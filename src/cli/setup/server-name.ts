/** The key of GABS's entry in a client's file. */
export const SERVER_NAME = 'gabs';
