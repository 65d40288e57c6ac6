-- A plain account of a run, for when a student's edit has made the lesson's own words untrue.
-- It gives the figures and explains nothing, since nobody wrote an explanation for this code.

local own_words = require("prose").own_words

local account = {}

---@param r table  One run's result.
---@return string
local function describe_run(r)
  if r.fault or r.error then
    return own_words("It fails: {problem}", { problem = r.fault or r.error })
  end
  local sentences = { own_words("It takes **{cycles|cycle|cycles}**.", r) }
  if r.shared_wavefronts > 0 then
    table.insert(sentences, own_words("Shared memory needs {shared_wavefronts|pass|passes}.", r))
  end
  if r.global_sectors > 0 then
    table.insert(sentences, own_words("Global memory moves {global_sectors|sector|sectors}.", r))
  end
  if r.divergent_branches > 0 then
    table.insert(sentences, own_words("Warps split {divergent_branches|time|times}.", r))
  end
  return table.concat(sentences, " ")
end

-- Takes the words out of a step that has been opened, and puts the account in their place.
---@param plain table  What stage.open() is about to return.
---@param results table[]  Of its one run, or of both racers.
---@param is_edited boolean  Else the optimiser was switched.
function account.replace_prose(plain, results, is_edited)
  plain.text = is_edited
      and own_words("The lesson's words do not fit your code. **E** brings back the lesson's own.", {})
    or own_words("The lesson's words were written for the other setting. **o** goes back to it.", {})
  plain.pauses, plain.question, plain.point, plain.reveal = {}, nil, nil, false
  if #results == 1 then
    plain.after = describe_run(results[1])
  else
    plain.after = "**A:** " .. describe_run(results[1]) .. "\n**B:** " .. describe_run(results[2])
  end
end

return account
