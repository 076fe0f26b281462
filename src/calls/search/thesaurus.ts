/** Words that players, modders and programmers use for one thing. Hyphens join a phrase. A word may be in several groups. */
export const SYNONYMS = `
  get read fetch retrieve show inspect examine scan survey query check view see look tell report describe dump print look-at find-out
  list enumerate browse show all every available exist
  set change modify edit adjust update assign configure alter tweak tune overwrite
  create add make new define generate
  spawn summon conjure materialize instantiate appear create place put drop add
  delete remove destroy erase discard drop clear wipe purge get-rid-of throw-away trash scrap
  clear empty wipe reset zero flush
  cleanup clean-up tidy teardown dispose
  find search locate lookup look-up look-for seek hunt discover filter grep
  run execute invoke perform trigger fire use apply activate evaluate eval call
  start begin launch boot new fresh spin-up kick-off
  stop halt end finish quit exit terminate abort cancel
  quit exit leave return go-back abandon
  close dismiss hide shut get-rid-of go-away put-away
  open show display reveal expand bring-up pull-up pop-up
  enable disable activate deactivate toggle turn-on turn-off switch-on switch-off flip off
  switch change swap
  select choose pick highlight
  deselect unselect clear-selection
  cancel escape esc abort back-out decline reject
  accept confirm ok okay yes approve agree submit enter acknowledge
  finish complete done ready playable over
  wait await block poll sleep until hold-on hang-on
  pause freeze suspend stop halt stop-time unpause unfreeze resume continue
  step advance forward skip progress
  tick frame update
  speed fast faster quicker slow slower rate pace tempo accelerate fast-forward speed-up slow-down timescale
  save store persist checkpoint write savegame savefile quicksave autosave backup
  load restore reload reread reopen quickload
  reset restart revert undo discard reload refresh roll-back
  move go walk travel teleport jump warp goto navigate
  move pan shift nudge slide scroll offset
  jump center centre focus go-to follow look-at
  reorder order sort priority rearrange
  click press push tap hit left-click
  right-click context-menu float-menu right-click-menu popup-menu dropdown
  drag swipe sweep box-select
  hover mouseover mouse-over tooltip
  type enter input
  scroll wheel scrollbar page-down page-up
  key keyboard hotkey shortcut
  mouse cursor pointer point-at
  screenshot picture pic image photo photograph capture snapshot snap shot screengrab png look-like
  camera view viewport
  visible on-screen in-view
  zoom magnify closer close-up zoom-in zoom-out wider farther magnification
  fit frame
  crop cut part portion
  window dialog popup modal panel prompt dialog-box
  ui gui interface hud screen
  button control widget checkbox slider element icon
  gizmo command ability button
  layout hierarchy tree structure
  tab page screen panel pane
  option choice entry item
  main-menu title-screen start-screen home-screen start-menu title-menu
  message notification alert notice letter toast warning announcement
  letter mail inbox envelope
  log console journal output trace print
  error exception failure crash bug fault warning
  issue problem conflict warning incompatible wrong
  debug dev developer cheat
  god invincible invulnerable creative
  state status info information detail condition overview summary metadata
  setting option preference prefs config configuration flag
  mod plugin addon add-on extension dlc expansion
  script code program snippet macro
  compile validate verify syntax parse lint dry-run
  help documentation docs reference manual guide tutorial example how-do-i how-to
  capability feature api tool endpoint
  operation request call job
  method function routine
  result outcome
  history recent earlier previous past journal latest last
  current active present right-now
  profile profiler performance frame-time perf benchmark timing measure
  patch hook instrument
  ping health-check alive heartbeat responsive respond connectivity connection reachable
  bridge server connection
  language locale translation translate localization
  character pawn unit actor person people colonist villager settler citizen npc creature entity
  player hero avatar
  enemy monster mob foe hostile
  item thing object entity stuff
  inventory backpack bag pocket carry haul hold gear equipment belongings
  cell tile square spot point block node
  position coordinate location cell where whereabouts
  area zone region territory
  rectangle rect box region bounds chunk patch
  map world level terrain ground scene
  game session simulation playthrough world
  colony settlement base town village
  build construct blueprint architect
  designate mark
  attack fight combat battle draft
  draft undraft mobilize enlist conscript
  health hp hitpoints life
  damage hurt injure wound
  heal cure repair
  kill die death dead
  money gold coin currency
  quest mission objective goal task
  job task work
  chat say talk speak
  sound audio music volume
  time clock
  class type
  value field property
  count number how-many amount
  category group kind section type
  root top-level
  child submenu subfolder nested under
  near nearby close-to next-to around beside adjacent
  contiguous connected enclosed
  random arbitrary somewhere anywhere
  allow permit restrict forbid confine
  idle busy settle
  file disk path
  test sandbox trial throwaway
`;

/** Words that only point to others, one way: examples to their kind, symptoms to their subject. */
export const RELATED = `
  who everyone everybody someone somebody anyone guy man woman worker soldier fighter crew member roster population animal > character pawn colonist player unit npc
  weapon gun sword armor food meal wood steel stone resource material loot potion > item thing
  wall door floor bed table furniture building structure house road > build architect blueprint designate
  build construct mine harvest chop demolish deconstruct > designate place
  farm field plot storage stockpile > zone
  english german french spanish italian portuguese russian polish chinese japanese korean > language
  second minute hour while > duration time
  lag slow slowest stutter fps tps framerate cpu bottleneck expensive hotspot > profile performance
  error exception crash stack-trace traceback stderr stdout went-wrong tail > log
  north south east west left-of right-of > offset direction
  first last before after top bottom earlier later > order index
  batch sequence automate chain loop > script
  see look visual appearance render > screenshot
  visible look-at > camera
  text toast > message
  empty free vacant space room place > cell footprint
  contents contain inside > inspect inventory
  cheat console-command > debug-action
  checkpoint progress slot > save
  loading loading-screen > load wait
  version > info
  simulate simulation > tick time play
  menu > category tab window
  unlimited infinite instant cheat > god
  where locate > position
  clock time > pause speed
  tool > action command
  order command > right-click
  clickable interactive > actionable target control
  label caption text > ui layout
`;
