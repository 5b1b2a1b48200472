-- LOVE's side of the particle rows. peers.py runs it as main.lua. It prints its driver's name,
-- then draws a frame for each line of input, and answers with the CPU seconds used so far.
local ffi = require("ffi")
ffi.cdef("void *SDL_GL_GetProcAddress(const char *name);")

function love.errorhandler(message) io.stderr:write(message, "\n") end

function love.run()
  local count, life, step, measure = tonumber(arg[2]), tonumber(arg[3]), tonumber(arg[4]), arg[5]
  local finish = ffi.cast("void (*)(void)", ffi.C.SDL_GL_GetProcAddress("glFinish"))
  local disc = love.image.newImageData(16, 16)
  disc:mapPixel(function(x, y)
    return 1, 1, 1, math.min(2 - math.sqrt((x - 7.5) ^ 2 + (y - 7.5) ^ 2) / 4, 1)
  end)
  local system = love.graphics.newParticleSystem(love.graphics.newImage(disc), count)
  system:setPosition(640, 360)
  system:setEmissionArea("uniform", 560, 280)
  system:setEmissionRate(count / life)
  system:setParticleLifetime(life)
  system:setSpeed(10, 30)
  system:setSpread(2 * math.pi)
  system:setLinearAcceleration(0, 5)
  system:setSizes(4 / 16)
  system:setColors(1, 0.6, 0.2, 0.5, 0.2, 0.4, 1, 0.25)
  for _ = 1, 8 do system:update(life / 8) end
  assert(system:getCount() > 0.95 * count)

  local canvas = love.graphics.newCanvas(1280, 720)
  io.stdout:setvbuf("line")
  print((select(4, love.graphics.getRendererInfo())))
  for _ in io.lines() do
    system:update(step)
    love.graphics.setCanvas(canvas)
    love.graphics.clear(0, 0, 0, 1)
    love.graphics.setBlendMode("add")
    love.graphics.draw(system)
    love.graphics.setCanvas()
    if measure == "GPU" then finish() end
    if measure == "llvmpipe" then canvas:newImageData():release() end
    print(os.clock())
  end
  return function() return 0 end
end
