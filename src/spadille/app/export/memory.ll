; Numba's arrays, on Pyodide's heap. A kernel counts an array's references itself, and calls these.

declare ptr @malloc(i32)
declare void @free(ptr)
declare void @NRT_decref(ptr)

; The count of references, two fields that kernels never read, the address of the items, and their size.
%Header = type { i64, ptr, ptr, ptr, i64 }

; One block holds the header and then the items. The sum of their sizes must fit in 32 bits.
define ptr @NRT_MemInfo_alloc_aligned(i64 %size, i32 %alignment) {
  %fits = icmp ult i64 %size, 2147483648
  br i1 %fits, label %allocate, label %fail
allocate:
  %bytes = trunc i64 %size to i32
  %before = add i32 %alignment, 32
  %total = add i32 %before, %bytes
  %block = call ptr @malloc(i32 %total)
  %is_null = icmp eq ptr %block, null
  br i1 %is_null, label %fail, label %fill
fill:
  %latest = getelementptr i8, ptr %block, i32 %before
  %address = ptrtoint ptr %latest to i32
  %excess = urem i32 %address, %alignment
  %offset = sub i32 %before, %excess
  %items = getelementptr i8, ptr %block, i32 %offset
  %items_field = getelementptr %Header, ptr %block, i32 0, i32 3
  store i64 1, ptr %block
  store ptr %items, ptr %items_field
  ret ptr %block
fail:
  ret ptr null
}

define void @NRT_MemInfo_call_dtor(ptr %header) {
  call void @free(ptr %header)
  ret void
}

; Python calls this once it has copied an array that a kernel returned.
define void @spadille_release(ptr %header) {
  call void @NRT_decref(ptr %header)
  ret void
}
