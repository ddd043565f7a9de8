;; Ends in: out_of_memory
;; It grows until it is refused, and then crashes as a C program would.
(module
  (memory (export "memory") 1)
  (func (export "_start")
    (loop (br_if 0 (i32.ne (memory.grow (i32.const 16)) (i32.const -1))))
    unreachable))
