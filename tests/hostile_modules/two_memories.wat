;; Ends in: bad_module
;; Each would be within the limit.
(module
  (memory (export "memory") 1)
  (memory 1)
  (func (export "_start")
    nop))
