export const STOP_WORDS = new Set(
  `a about am an and any are as at be been by can could did do does for from give has have how i if in into is it its
  just let like me my need now of on one or our please should so some that the their them then there these this those to want was we
  were what whether which will with would you your`.split(/\s+/),
);

/** Words that players, modders and programmers use for one thing. A word may be in several groups. */
export const SYNONYMS = `
  get read fetch show inspect query check view see look tell report
  list enumerate all every available
  set change modify edit adjust update assign configure alter
  create add make new spawn summon generate place
  delete remove destroy erase discard drop clear rid
  find search locate lookup where filter
  run execute invoke perform trigger evaluate eval call
  start begin launch boot new
  stop halt end quit exit terminate abort cancel
  close dismiss hide shut
  open show display reveal
  enable activate on
  disable deactivate off
  toggle switch flip swap
  select choose pick highlight
  deselect unselect clear
  cancel escape esc abort
  accept confirm ok
  finish complete done ready
  operation request call
  history recent earlier previous past journal
  allow permit restrict forbid
  wait await block poll until
  pause freeze suspend stop halt unpause resume
  step advance tick frame forward
  speed fast faster slow slower rate pace
  save store persist checkpoint write
  load restore reload
  reset restart revert
  move go walk travel teleport jump warp goto
  reorder order sort priority rearrange
  click press push tap hit
  hover mouseover tooltip
  type enter input
  scroll wheel
  key keyboard hotkey shortcut
  mouse cursor pointer
  screenshot picture image photo capture snapshot
  screenshot see look
  camera view viewport pan
  zoom magnify closer
  window dialog popup modal panel
  ui gui interface hud widget control screen
  button control widget checkbox gizmo
  message notification alert notice letter toast warning
  log console journal output
  error exception failure crash bug fault warning
  debug dev developer cheat
  god invincible invulnerable
  state status info information detail condition
  setting option preference config configuration
  mod plugin addon extension
  script code program snippet
  compile validate syntax parse lint
  help documentation docs reference manual guide
  ping alive heartbeat responsive connectivity
  language locale translation localization
  character pawn unit actor person people colonist villager npc creature entity
  player hero avatar
  enemy monster mob foe hostile
  item thing object entity
  inventory backpack bag carry gear equipment
  cell tile square spot point
  position coordinate location cell where
  area zone region territory
  map world level terrain
  build construct blueprint architect
  attack fight combat battle draft
  health hp hitpoints life
  damage hurt injure wound
  heal cure repair
  kill die death dead
  money gold coin currency
  quest mission objective goal task
  job task work
  chat say talk speak
  time clock
  count number many amount
  category group kind section
  tab page screen panel
  title main home
  issue problem conflict warning
`
  .trim()
  .split('\n')
  .map((group) => group.trim().split(' '));
