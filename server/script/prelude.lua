-- Runs before each script. It takes away what could reach outside, and replaces what would differ
-- from one run to the next: Lua seeds its hashes, its sort and its random numbers by the clock and
-- by addresses.
local seed, birth, write_line = ...

load, loadfile, dofile, collectgarbage, warn, string.dump = nil

local error, rawequal, rawget, type = error, rawequal, rawget, type
local any_next, any_pairs, any_tostring, set_metatable = next, pairs, tostring, setmetatable
local concat, move, pack, unpack, sort = table.concat, table.move, table.pack, table.unpack, table.sort
local find, format, gsub = string.find, string.format, string.gsub
local draw, reseed, number_type = math.random, math.randomseed, math.type

local has_address = {table = true, ["function"] = true, thread = true}

-- Random numbers

function math.randomseed(first, second)
  return reseed(first or seed, second or 0)
end
reseed(seed)

function random(low, high)
  if low == nil and high == nil then
    return draw()
  elseif type(low) == "table" and #low > 0 then
    return low[draw(#low)]
  elseif high == nil and type(low) == "number" then
    low, high = number_type(low) == "integer" and 1 or 0, low
  end
  if type(low) ~= "number" or type(high) ~= "number" or not (low <= high) then
    error("random takes a lower number and a higher, or a list to pick from", 2)
  elseif number_type(low) == "integer" and number_type(high) == "integer" then
    return draw(low, high)
  end
  return low + (high - low) * draw()
end

-- Text, with no addresses in it

local function text_of(value)
  local text = any_tostring(value)
  return has_address[type(value)] and gsub(text, format("%p", value), birth(value)) or text
end
tostring = text_of

function string.format(pattern, ...)
  if type(pattern) == "string" and find(gsub(pattern, "%%%%", ""), "%%[-%d]*p") then
    error("'%p' is not allowed: an address differs from run to run", 2)
  end
  local values = pack(...)
  for i = 1, values.n do
    values[i] = has_address[type(values[i])] and text_of(values[i]) or values[i]
  end
  return (format(pattern, unpack(values, 1, values.n)))
end

function print(...)
  local values = pack(...)
  for i = 1, values.n do
    values[i] = text_of(values[i])
  end
  write_line(concat(values, " "))
end

-- Keys in order: numbers, texts, false and true, then the rest as they were made

local ranks = {number = 1, string = 2, boolean = 3}

local function precedes(a, b)
  local rank, other = ranks[type(a)] or 4, ranks[type(b)] or 4
  if rank ~= other then
    return rank < other
  elseif rank == 3 then
    return b and not a
  elseif rank == 4 then
    return birth(a) < birth(b)
  end
  return a < b
end

local function sorted_keys(map, also)
  local keys, is_mixed = {also}, false
  for key in any_next, map do
    keys[#keys + 1] = key
    is_mixed = is_mixed or type(key) ~= type(keys[1])
  end
  local is_plain = not is_mixed and (type(keys[1]) == "number" or type(keys[1]) == "string")
  sort(keys, not is_plain and precedes or nil)
  return keys
end

-- The first place after `place` whose key is still in the map.
local function step(map, keys, place)
  repeat
    place = place + 1
  until keys[place] == nil or rawget(map, keys[place]) ~= nil
  return place
end

local function check_table(value, name)
  if type(value) ~= "table" then
    error(format("bad argument #1 to '%s' (table expected, got %s)", name, type(value)), 3)
  end
end

function pairs(map)
  check_table(map, "pairs")
  local own, state, first = any_pairs(map)
  if own ~= any_next then
    return own, state, first
  end
  local keys, place = sorted_keys(map), 0
  return function()
    place = step(map, keys, place)
    return keys[place], rawget(map, keys[place])
  end, map
end

local walks = set_metatable({}, {__mode = "k"}) -- by map: its keys, and where `next` has got to

local function first_key(map)
  local first
  for key in any_next, map do
    if first == nil or precedes(key, first) then
      first = key
    end
  end
  return first
end

function next(map, key)
  check_table(map, "next")
  local walk = walks[map]
  if key == nil then
    walks[map], key = nil, first_key(map)
  else
    if not walk or not rawequal(walk.keys[walk.place], key) then
      walk = {keys = sorted_keys(map, key), place = 1}
      walks[map] = walk
      while walk.keys[walk.place + 1] ~= nil and not precedes(key, walk.keys[walk.place + 1]) do
        walk.place = walk.place + 1
      end
    end
    walk.place = step(map, walk.keys, walk.place)
    key = walk.keys[walk.place]
  end
  return key, rawget(map, key)
end

-- A sort that keeps equal items in their order

local function merge(from, to, first, middle, last, is_less)
  local left, right = first, middle + 1
  for i = first, last do
    if left <= middle and (right > last or not is_less(from[right], from[left])) then
      to[i], left = from[left], left + 1
    else
      to[i], right = from[right], right + 1
    end
  end
end

local function is_smaller(a, b)
  return a < b
end

function table.sort(list, is_less)
  check_table(list, "sort")
  local count, width = #list, 1
  local from, to = move(list, 1, count, 1, {}), {}
  while width < count do
    for first = 1, count, 2 * width do
      local middle, last = first + width - 1, first + 2 * width - 1
      merge(from, to, first, middle < count and middle or count, last < count and last or count,
            is_less or is_smaller)
    end
    from, to, width = to, from, 2 * width
  end
  move(from, 1, count, 1, list)
end

-- When the collector runs is no business of a script's

function setmetatable(object, metatable)
  if type(metatable) == "table" and (rawget(metatable, "__gc") ~= nil or rawget(metatable, "__mode")) then
    error("'__gc' and '__mode' are not allowed: they act at other times from run to run", 2)
  end
  return (set_metatable(object, metatable))
end
